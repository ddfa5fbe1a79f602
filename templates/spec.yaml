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

# The marketplace that offers it, if this folder is not its own.
{{marketplace}}

# The Claude Code releases that the team runs. Derived files are written to work on all of them.
target: {{target}}

# The agent that runs the main conversation, in place of Claude Code's own prompt.
{{main}}

limits:
  depth: {{depth}} # layers of subagents; with 1, a subagent cannot start another
  concurrent: {{concurrent}} # subagents at once

# Permission rules. In Agent(...), * is any text and is expanded to the exact ids.
deny:
{{deny}}

# Variables for every session.
env: {}

guard:
  relay: {{relay}} # enforce | log | off
  runtime: {{runtime}} # auto | node | deno | bun

# The team's own hooks, in Claude Code's format. They are merged into hooks/hooks.json.
hooks: {}
