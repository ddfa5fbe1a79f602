# They always run: a finding can come from a deleted file, or from a script of any name that a hook points to.
- id: muster-check
  name: muster check
  description: Finds what the target releases of Claude Code lose or misread in a plugin or a project
  entry: muster check
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: muster-sync
  name: muster sync --check
  description: Fails when a derived file no longer matches muster.yaml and the agents
  entry: muster sync --check
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: muster-test
  name: muster test
  description: Holds the policy to muster.test.yaml, and runs the PreToolUse hooks that see the tested calls
  entry: muster test
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
