import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { isSkipped, type Skipped } from "../../../model/agents/agent.ts";
import { lostFrontmatter } from "../../../model/lost_frontmatter.ts";
import { declarationsOf, declaredPaths } from "../../../model/plugins/declared.ts";
import type { Plugin } from "../../../model/plugins/plugin.ts";
import { writtenFields } from "../../../model/written_fields.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Problem, Rule } from "../../rule.ts";
import { agent, markdown } from "../_examples.ts";
import { isDocumentation } from "./_agents.ts";

export const agentSkipped: Rule<AgentSubject> = {
  id: "agent-skipped",
  title: "Agent file is not loaded",
  severity: "error",
  summary: "An agent file that a release does not load.",
  why: "A project agent whose frontmatter does not parse, or that lacks a usable `name` or `description`, is " +
    "silently left out. So is a link inside a plugin's `agents/`, and every file that a manifest's `agents` does not list.",
  bad: { ".claude/agents/reviewer.md": agent("team:reviewer"), ".claude/agents/tester.md": markdown("name: tester") },
  good: { ".claude/agents/reviewer.md": agent("team-reviewer"), ".claude/agents/tester.md": agent("tester") },
  subjects: agentSubjects,
  check(subject, release) {
    const outcome = subject.load(release);
    if (!isSkipped(outcome)) return [];
    return outcome.list ? inList(subject.tree.plugin!, outcome) : inFile(outcome, release);
  },
};

function* inFile({ file, kind, reason, extent, help, fix }: Skipped, release: Release): Iterable<Problem> {
  if (help === undefined) return;
  // A file that sets neither key may be notes that were never meant to load.
  const meant = file.isFolder || writtenFields(file).some(({ key }) => /^(name|description)$/i.test(key)) ||
    kind === "frontmatter" && lostFrontmatter(file, release) !== undefined;
  if (!meant && isDocumentation(file)) return;
  const what = file.isFolder ? "The agents in this folder are" : meant ? "This agent is" : "This file is";
  yield { file, extent, message: `${what} not loaded: ${reason}`, help, fix, severity: meant ? "error" : "warning" };
}

function* inList(plugin: Plugin, { file, kind, reason, help, list }: Skipped): Iterable<Problem> {
  const entries = declarationsOf(plugin, "agents").flatMap(({ value }) => [value].flat());
  // An entry that is not a Markdown file loses the whole plugin, which another rule reports.
  if (!entries.every((entry) => typeof entry === "string" && /^\.\/.*\.md$/.test(entry))) return;
  const path = code(`./${relative(plugin.folder.path, file.path)}`);
  if (kind === "missing") {
    const isAbsence = !path.includes("*");
    yield { ...list!, message: `No agent is loaded from ${path}: ${reason}`, help: help!, isAbsence };
  } else if (!declaredPaths(plugin, "agents").includes(file) && !isDocumentation(file)) {
    yield { ...list!, message: `The agent in ${path} is not loaded: ${reason}`, help: help!, severity: "warning" };
  }
}
