import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import type { Entry } from "../../../source/entry.ts";
import type { AgentTree } from "../../../workspace/agent_trees.ts";
import { treeAgents } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

export const duplicateId: Rule<AgentTree & { readonly file: Entry }> = {
  id: "duplicate-id",
  title: "Two agents have the same id",
  severity: "error",
  summary: "Two agent files of one plugin or project that have the same id.",
  why:
    "Only one of them loads, with no warning, and which one differs between releases. Outside a plugin the id is the " +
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
  *check(tree, release) {
    for (const { file, extent, help, rival } of treeAgents(tree, release).skipped) {
      if (!rival) continue;
      const other = code(relative(tree.folder.path, rival.file!.path));
      yield {
        file,
        extent,
        message: `${other} also has the id ${code(rival.id)}, so one of the two is lost`,
        help: help!,
        // Nothing is lost when the two are copies.
        severity: rival.file!.text === file.text ? "warning" : "error",
      };
    }
  },
};
