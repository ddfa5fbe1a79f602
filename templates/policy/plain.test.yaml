# What the policy in muster.yaml must decide. "muster test" checks each call on every release of the target.
format: 1
tests:
  - name: secrets stay unread
    deny:
      - Read(.env)
      - Read(api/.env.production)

  - name: nobody forces a push
    deny:
      - Bash(git push --force)
      - Bash(git push -f origin main)
