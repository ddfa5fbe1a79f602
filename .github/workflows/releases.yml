name: New releases

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: releases

jobs:
  update:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/muster/releases/wine
          key: wine-${{ hashFiles('generator/harness/wine_setup.ts') }}
      - name: Install Deno, bubblewrap, tmux and Wine
        run: |
          npm install --global deno@2.9.6
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap tmux debootstrap debian-archive-keyring
          # Ubuntu forbids the user namespaces that bubblewrap needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          deno task setup:windows
      - name: Run the suite on new releases
        run: deno task -q releases:update | sed 's/^/    /' | tee "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/report.md"
      # The releases before a change are worth adding even when the change fails this job.
      - name: Propose the extended tables
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git diff --quiet && exit
          deno task docs
          deno task plugin
          # Snapshots name the newest release.
          UPDATE_SNAPSHOTS=1 deno task test
          git switch -c new-releases
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --all --message "Add new releases to the tables"
          git push --force origin new-releases
          gh pr list --head new-releases --json number --jq '.[].number' | grep -q . ||
            gh pr create --title "Add new releases to the tables" --body-file "$RUNNER_TEMP/report.md"
