# yaml-language-server: $schema=./muster.schema.json
# The spec of this plugin. The manifests, hooks/ and settings/ are derived from it and from agents/.
format: {{format}}
name: {{name}}
version: {{version}} # raise it with every change, or installed copies stay as they are
description: {{description}}
owner:
  name: {{owner}}

# Where teammates get the plugin: owner/repo on GitHub, or a git URL.
{{repository}}

# The marketplace that lists the plugin. Without one, this folder is its own marketplace.
{{marketplace}}

# The Claude Code releases that the team runs. Derived files are written to work on all of them.
target: {{target}}

# Where the team works. windows covers a machine with Git Bash and one without.
platforms: [{{platforms}}]

# The agent that runs the main conversation, in place of Claude Code's own prompt.
{{main}}

limits:
  depth: {{depth}} # how deep subagents can nest; with 1, a subagent cannot start another
  concurrent: {{concurrent}} # how many subagents can run concurrently

# Permission rules. In Agent(...), * matches any text and is expanded to the exact ids.
# muster.test.yaml says what they must decide.
deny:{{deny}}
ask:{{ask}}
allow: []

# Any other settings, such as `model: sonnet`. Those under `managed` go into settings/managed.json alone.
settings: {}
managed: {}

# MCP servers, in Claude Code's format. `agents: ["{{plugin}}:research:*"]` on a server says who may call it.
mcp: {}

# Environment variables for every session.
env: {}

guard:
  relay: {{relay}} # when a subagent's report is pasted into another's prompt: enforce (refuse it) | log | off
  runtime: {{runtime}} # what runs the guard: auto | node | deno | bun

# The team's own hooks, in Claude Code's format. They are merged into hooks/hooks.json.
hooks: {}
