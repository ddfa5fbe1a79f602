import { code } from "../../../base/text.ts";
import { loadedWith } from "../../../model/agents/agent.ts";
import { AGENT_KEYS, isSet, needsTrust } from "../../../model/agents/fields.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import { bypassNeedsParent } from "../../../tables/gates/agent_fields.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const fieldNeedsConsent: Rule<AgentSubject> = {
  id: "field-needs-consent",
  title: "Agent field needs trust or permission",
  severity: "warning",
  summary: "A field of a project's agent that works only where a person has agreed to it.",
  why: "`bypassPermissions` is ignored under a conversation in the default mode. An agent's `hooks` and `mcpServers` " +
    "are left out in a folder that nobody has trusted, such as a fresh checkout in CI; that gets a note, since the " +
    "file is right.",
  bad: { ".claude/agents/a.md": agent("fixer", "permissionMode: bypassPermissions") },
  good: { ".claude/agents/a.md": agent("fixer", "permissionMode: acceptEdits") },
  subjects: (workspace) => agentSubjects(workspace).filter(({ tree }) => !tree.plugin),
  *check(subject, release, workspace) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "bypassPermissions", "hooks", "mcpServers");
    if (!agent) return;
    const bypasses = agent.fields.get("permissionMode") === "bypassPermissions";
    if (bypasses && !isMainAgent(agent, workspace) && release.read(bypassNeedsParent)) {
      yield {
        file,
        extent: fieldExtent(file, "permissionMode"),
        message: `${code(agent.id)} still needs permission when the conversation is in the default mode`,
        help: "write `acceptEdits`, and allow the commands that it needs in settings",
      };
    }
    for (const key of AGENT_KEYS.filter((key) => isSet(agent, key) && needsTrust(agent, key, release))) {
      yield {
        file,
        extent: fieldExtent(file, key),
        message: `${code(agent.id)} runs without its ${code(key)} in a folder that was never trusted`,
        help: `if CI relies on them, move them to ${key === "hooks" ? ".claude/settings.json" : ".mcp.json"}`,
        severity: "note",
      };
    }
  },
};
