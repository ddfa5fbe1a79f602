import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { type Agent, isSkipped } from "../../../model/agents/agent.ts";
import { fieldExtent } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { realPath } from "../../../source/real_path.ts";
import type { AgentTree } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const duplicateId: Rule<AgentTree & { readonly file: Entry }> = {
  id: "duplicate-id",
  severity: "error",
  summary: "Two agent files of one plugin or project that have the same id.",
  why: "Only one of them loads, in silence, and which one differs between releases. Outside a plugin the id is the " +
    "`name` alone, so folders do not keep two agents apart.",
  bad: {
    ".claude/agents/api/review.md": agent("reviewer"),
    ".claude/agents/web/review.md": agent("reviewer", "model: opus"),
  },
  good: {
    ".claude/agents/api/review.md": agent("api-reviewer"),
    ".claude/agents/web/review.md": agent("web-reviewer", "model: opus"),
  },
  subjects: ({ agentTrees }) => agentTrees.map((tree) => ({ ...tree, file: tree.folder })),
  *check({ folder, files }, release) {
    const seen = new Map<string, Agent>();
    for (const { file, load } of files) {
      const agent = load(release);
      if (isSkipped(agent)) continue;
      const other = seen.get(agent.id)?.file;
      if (!other) seen.set(agent.id, agent);
      if (!other || realPath(other) === realPath(file)) continue;
      yield {
        file,
        extent: fieldExtent(file, "name"),
        message: `${code(relative(folder.path, other.path))} also has the id ${
          code(agent.id)
        }, so one of the two is lost`,
        help: "give each agent a `name` of its own, or delete one",
        // Nothing is lost when the two are copies.
        severity: other.text === file.text ? "warning" : "error",
      };
    }
  },
};
