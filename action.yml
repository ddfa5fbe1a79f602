name: Muster
description: Annotates what a Claude Code plugin loses on the releases that a team runs, tests its policy, and fails on stale derived files
inputs:
  dir:
    description: A plugin, a marketplace, a project, or a tree that holds several
    default: .
  target:
    description: The Claude Code releases to check, such as ">=2.1.85" or "last 30". By default, those of muster.yaml
    default: ""
  strict:
    description: With true, warnings fail the job too
    default: "false"
  baseline:
    description: A file of accepted findings, written by "muster check --update-baseline"
    default: ""
  base:
    description: A git ref. Warns when a plugin changed since then and its version did not
    default: ""
  sync:
    description: With false, derived files are not compared with muster.yaml
    default: "true"
  since:
    description: A git ref. Only the findings that it did not have are reported
    default: ""
  test:
    description: With false, muster.test.yaml is not run. Its tests run the PreToolUse hooks of the checked files
    default: "true"
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/tools/run_action.sh"
      env:
        INPUT_DIR: ${{ inputs.dir }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SYNC: ${{ inputs.sync }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_TEST: ${{ inputs.test }}
