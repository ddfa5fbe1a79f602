import { code } from "../../../base/text.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { AGENT_KEYS, isIgnoredInPlugin, isSet } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

const HELP: Readonly<Record<string, string>> = {
  hooks: "move them to the plugin's hooks/hooks.json; they fire for every agent there, so check `agent_type` in them",
  mcpServers: "take it out, and declare the servers in the plugin's .mcp.json",
  permissionMode: "take it out and limit the agent with `tools`, or move the agent to .claude/agents/",
};

/** For a mode that spares prompts, which `tools` cannot do. */
const ALLOW_HELP =
  "take it out and allow its calls under `permissions` in settings, or move the agent to .claude/agents/";

export const pluginFieldIgnored: Rule<AgentSubject> = {
  id: "plugin-field-ignored",
  title: "Field is ignored in a plugin agent",
  severity: "error",
  summary: "`permissionMode`, `hooks` or `mcpServers` in a plugin's agent.",
  why: "These work in a project or user agent. In a plugin the agent loads without them, and nothing says so.",
  bad: plugin({ "agents/a.md": agent("planner", "permissionMode: plan") }),
  good: { ".claude/agents/a.md": agent("planner", "permissionMode: plan") },
  subjects: (workspace) => agentSubjects(workspace).filter(({ tree }) => tree.plugin),
  *check(subject, release) {
    const agent = loadedWith(subject, release, ...Object.keys(HELP));
    if (!agent) return;
    for (const key of AGENT_KEYS.filter((key) => isIgnoredInPlugin(agent, key) && isSet(agent, key))) {
      const value = agent.fields.get(key);
      // A list of bare names asks for servers of the session, which the agent has anyway.
      const harmless = value === "default" || value === "manual" ||
        (key === "mcpServers" && [value].flat().every((server) => typeof server === "string"));
      yield {
        file: subject.file,
        extent: fieldExtent(subject.file, key),
        message: `${code(agent.id)} runs without its ${code(key)}: a plugin's agents cannot set that`,
        help: harmless
          ? "take it out"
          : value === "bypassPermissions" || value === "acceptEdits"
          ? ALLOW_HELP
          : HELP[key],
        severity: harmless ? "note" : "error",
      };
    }
  },
};
