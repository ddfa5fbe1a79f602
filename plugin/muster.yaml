# yaml-language-server: $schema=./muster.schema.json
# The spec of this plugin. The manifests, hooks/ and settings/ are derived from it and from agents/.
format: 1
name: team-kit
version: 0.1.0 # raise it with every change, or installed copies stay as they are
description: Four agents and a guard that keeps delegation cheap
owner:
  name: Muster

# Where teammates get the plugin: owner/repo on GitHub, or a git URL.
# repository: OWNER/REPO

# The marketplace that offers it, if this folder is not its own.
# marketplace: NAME

# The Claude Code releases that the team runs. Derived files are written to work on all of them.
target: ">=2.1.85"

# The agent that runs the main conversation, in place of Claude Code's own prompt.
# main: team-kit:lead

limits:
  depth: 1 # layers of subagents; with 1, a subagent cannot start another
  concurrent: 8 # subagents at once

# Permission rules. In Agent(...), * is any text and is expanded to the exact ids.
deny:
  - Read(**/.env)
  - Read(**/.env.*)
  - Bash(git push --force*)
  - Bash(git push -f*)
  - Bash(git push * --force*)
  - Bash(git push * -f*)
  - Bash(git push * +*)

# Variables for every session.
env: {}

guard:
  relay: enforce # enforce | log | off
  runtime: auto # auto | node | deno | bun

# The team's own hooks, in Claude Code's format. They are merged into hooks/hooks.json.
hooks: {}
