  - name: nobody forces a push from PowerShell, the shell tool on Windows
    mode: bypassPermissions
    deny:
      - PowerShell(git push --force)
      - PowerShell(git push origin main --force)
      - PowerShell(git push origin +main)
      - PowerShell(git add .; git push -f)
    allow:
      - PowerShell(git push origin main)
