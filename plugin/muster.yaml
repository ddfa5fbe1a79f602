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

# The marketplace that lists the plugin. Without one, this folder is its own marketplace.
# marketplace: NAME

# The Claude Code releases that the team runs. Derived files are written to work on all of them.
target: ">=2.1.85"

# Where the team works. windows covers a machine with Git Bash and one without.
platforms: [linux, macos, windows]

# The agent that runs the main conversation, in place of Claude Code's own prompt.
# main: team-kit:lead

limits:
  depth: 1 # how deep subagents can nest; with 1, a subagent cannot start another
  concurrent: 8 # how many subagents can run concurrently

# Permission rules. In Agent(...), * matches any text and is expanded to the exact ids.
# muster.test.yaml says what they must decide.
deny:
  - Read(**/.env)
  - Read(**/.env.*)
  - Read(!**/.env.example)
  - Bash(git push* --force)
  - Bash(git push* --force *)
  - Bash(git push* -f*)
  - Bash(git push* -uf*)
  - Bash(git push* +*)
  - Bash(git -* push* --force)
  - Bash(git -* push* --force *)
  - Bash(git -* push* -f*)
  - Bash(git -* push* -uf*)
  - Bash(git -* push* +*)
ask:
  - Bash(git push* --force-with-lease*)
  - Bash(git -* push* --force-with-lease*)
allow: []

# Any other settings, such as `model: sonnet`. Those under `managed` go into settings/managed.json alone.
settings: {}
managed: {}

# MCP servers, in Claude Code's format. `agents: ["team-kit:research:*"]` on a server says who may call it.
mcp: {}

# Environment variables for every session.
env: {}

guard:
  relay: enforce # when a subagent's report is pasted into another's prompt: enforce (refuse it) | log | off
  runtime: auto # what runs the guard: auto | node | deno | bun

# The team's own hooks, in Claude Code's format. They are merged into hooks/hooks.json.
hooks: {}
