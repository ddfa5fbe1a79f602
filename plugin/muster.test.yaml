# What the policy in muster.yaml must decide. "muster test" checks each call on every release of the target.
format: 1
tests:
  - name: secrets stay unread
    deny:
      - Read(.env)
      - Read(api/.env.production)
    allow:
      - Read(.env.example)

  - name: nobody forces a push
    deny:
      - Bash(git push --force)
      - Bash(git push origin main --force)
      - Bash(git push -f origin main)
      - Bash(git push origin +main)
      - Bash(git -C api push --force origin main)
      - Bash(git add . && git push -f)

  - name: a push with a lease needs a person, even where prompts are skipped
    mode: bypassPermissions
    ask:
      - Bash(git push --force-with-lease)
    allow:
      - Bash(git push origin main)

  - name: nobody forces a push from PowerShell, the shell tool on Windows
    mode: bypassPermissions
    deny:
      - PowerShell(git push --force)
      - PowerShell(git push origin main --force)
      - PowerShell(git push origin +main)
      - PowerShell(git add .; git push -f)
    allow:
      - PowerShell(git push origin main)
