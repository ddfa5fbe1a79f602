import { relative } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { isSkipped, type SkipKind, type Skipped } from "../../../model/agents/agent.ts";
import { lostFrontmatter } from "../../../model/lost_frontmatter.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import { fieldExtent, writtenFields } from "../../../model/written_fields.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type AgentSubject, agentSubjects } from "../../../workspace/agents.ts";
import type { Problem, Rule } from "../../rule.ts";
import { agent, markdown } from "../_examples.ts";
import { isDocumentation } from "./_agents.ts";

const HELP: Readonly<Partial<Record<SkipKind, string>>> = {
  frontmatter: "start the file with `---`, a `name`, a `description` and `---`, or move it out of the agents folder",
  name: "write a short `name` of letters, digits and inner dashes, such as `name: code-reviewer`",
  description: "write a `description` as text: it tells the model when to use the agent",
  hooks: "give each event a list of groups, as in `PreToolUse: [{ matcher: Bash, hooks: [...] }]`",
  extension: "rename the file so that it ends in `.md`",
  link: "put the files themselves here, or make the whole `agents` folder the link",
};

export const agentSkipped: Rule<AgentSubject> = {
  id: "agent-skipped",
  severity: "error",
  summary: "An agent file that a release passes over.",
  why: "A project agent whose frontmatter does not parse, or that lacks a usable `name` or `description`, is left " +
    "out in silence. So is a link inside a plugin's `agents/`, and every file that a manifest's `agents` does not list.",
  bad: { ".claude/agents/reviewer.md": agent("team:reviewer"), ".claude/agents/tester.md": markdown("name: tester") },
  good: { ".claude/agents/reviewer.md": agent("team-reviewer"), ".claude/agents/tester.md": agent("tester") },
  subjects: agentSubjects,
  check(subject, release) {
    const outcome = subject.load(release);
    if (!isSkipped(outcome)) return [];
    return outcome.kind === "unlisted" || outcome.kind === "missing"
      ? inManifest(subject, outcome)
      : inFile(outcome, release);
  },
};

function* inFile({ file, kind, reason }: Skipped, release: Release): Iterable<Problem> {
  const help = HELP[kind];
  if (help === undefined) return;
  const lost = kind === "frontmatter" ? lostFrontmatter(file, release) : undefined;
  if (lost) {
    return yield {
      file,
      extent: lost.extent,
      message: `This agent is not loaded: ${lost.reason}`,
      help: lost.help,
      fix: lost.fix,
    };
  }
  // A file that sets neither key may be notes that were never meant to load.
  const meant = file.isFolder || writtenFields(file).some(({ key }) => /^(name|description)$/i.test(key));
  if (!meant && isDocumentation(file)) return;
  const what = file.isFolder ? "The agents in this folder are" : meant ? "This agent is" : "This file is";
  yield {
    file,
    extent: fieldExtent(file, kind),
    message: `${what} not loaded: ${reason}`,
    help,
    severity: meant ? "error" : "warning",
  };
}

function* inManifest({ tree }: AgentSubject, { file, kind }: Skipped): Iterable<Problem> {
  const { file: manifest, json } = readManifest(tree.folder);
  const entries = [valueAt(json!.value, "agents")].flat();
  const index = entries.findIndex((entry) => typeof entry === "string" && tree.folder.at(entry) === file);
  const path = `./${relative(tree.folder.path, file.path)}`;
  // An entry that is no Markdown file loses the whole plugin, which another rule reports.
  if (!entries.every((entry) => typeof entry === "string" && /^\.\/.*\.md$/.test(entry))) return;
  if (kind === "missing") {
    yield {
      file: manifest,
      extent: json!.valueExtent(Array.isArray(valueAt(json!.value, "agents")) ? ["agents", index] : ["agents"]),
      message: `No agent is loaded from ${code(path)}: ${
        path.includes("*") ? "globs are not expanded" : "there is no such file"
      }`,
      help: "name each agent file exactly, or remove `agents` so that all of agents/ loads",
    };
  } else if (index < 0 && !isDocumentation(file)) {
    yield {
      file: manifest,
      extent: json!.keyExtent(["agents"]),
      message: `The agent in ${code(path)} is not loaded: \`agents\` replaces the agents/ folder, and does not list it`,
      help: "list the file, or remove `agents` so that all of agents/ loads",
      severity: "warning",
    };
  }
}
