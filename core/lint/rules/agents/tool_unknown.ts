import { replace, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code, listed } from "../../../base/text.ts";
import { type Agent, declaredTools, loadedWith } from "../../../model/agents/agent.ts";
import { disallowedEntries, isSet, offers } from "../../../model/agents/fields.ts";
import { frontmatterOf } from "../../../model/parsed.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { isKnown, isMainOnly } from "../../../model/session/effective/tools.ts";
import { entryExtent, entryPlace, fieldExtent } from "../../../model/written_fields.ts";
import type { Entry } from "../../../source/entry.ts";
import { unknownToolsRefuseSpawn } from "../../../tables/gates/tools.ts";
import { FORMER_TOOLS, KNOWN_TOOLS, toolOf } from "../../../tables/tools.ts";
import { type AgentSubject, agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Problem, Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";

const CURRENT_TOOLS = KNOWN_TOOLS.filter((tool) => !FORMER_TOOLS.includes(tool));
const BY_LOWER_CASE = new Map([...CURRENT_TOOLS, "Task"].map((tool) => [tool.toLowerCase(), tool]));

const recased = (name: string): string | undefined => BY_LOWER_CASE.get(name.toLowerCase());
const isUnknown = (name: string): boolean => name !== "*" && !isKnown(name);
const namesIn = (entries: readonly string[]): string[] => [...new Set(entries.map(toolOf))];

export const toolUnknown: Rule<AgentSubject> = {
  id: "tool-unknown",
  title: "Unknown tool name",
  severity: "error",
  summary: "A name in `tools` or `disallowedTools` that is not a tool.",
  why: "Names are case-sensitive, and an unknown one is silently dropped. An agent with no real tool left runs " +
    "without any, or is not started. A name that may be a tool newer than Muster is only a warning.",
  bad: {
    ".claude/agents/a.md": agent("reviewer", "tools: read, grep"),
    ".claude/agents/b.md": agent("searcher", "tools: Read, WebSerch"),
  },
  good: {
    ".claude/agents/a.md": agent("reviewer", "tools: Read, Grep"),
    ".claude/agents/b.md": agent("searcher", "tools: Read, WebSearch"),
  },
  subjects: agentSubjects,
  *check(subject, release, workspace) {
    const { file } = subject;
    const agent = loadedWith(subject, release, "tools", "disallowedTools");
    if (!agent) return;
    // A list that was read as text leaves brackets and quotes on its names, which is `tools-misread`.
    const readable = (names: string[]): string[] =>
      names.some((name) => /^["'[]|["'\]]$/.test(name)) && frontmatterOf(file, release).reading !== "yaml" ? [] : names;
    const isWithheld = (tool: string): boolean =>
      !isMainAgent(agent, workspace) && isMainOnly(tool, agent, sessionWith([]), release, "default");
    const names = readable(namesIn(declaredTools(agent) ?? []));
    const unknown = names.filter(isUnknown);
    if (unknown.length > 0 && unknown.length === names.length && !isSet(agent, "memory")) {
      yield noneLeft(file, agent, names, release.read(unknownToolsRefuseSpawn));
    } else {
      for (const name of unknown) yield dropped(file, agent, "tools", name, isWithheld);
    }
    for (const name of readable(namesIn(disallowedEntries(agent, release))).filter(isUnknown)) {
      yield dropped(file, agent, "disallowedTools", name, isWithheld);
    }
  },
};

function noneLeft(file: Entry, agent: Agent, names: readonly string[], refused: boolean): Problem {
  const meant = names.flatMap((name) => recased(name) ?? nearest(name, CURRENT_TOOLS) ?? []);
  const mayBeNew = names.some((name) => /^[A-Z][A-Za-z]+$/.test(name) && !nearest(name, CURRENT_TOOLS));
  const edits = names.flatMap((name) => {
    const [extent, tool] = [entryExtent(file, "tools", name), recased(name)];
    return extent && tool ? [replace(extent, tool)] : [];
  });
  return {
    file,
    extent: fieldExtent(file, "tools"),
    message: `${code(agent.id)} ${
      refused ? "cannot be started" : "has no tools"
    }: nothing in \`tools\` is a known tool`,
    help: meant.length === names.length
      ? `write ${listed(meant.map(code))}`
      : "use Claude Code's names, as in `tools: Read, Grep`, or leave the key out for every tool",
    severity: mayBeNew ? "warning" : "error",
    fix: edits.length === names.length ? unsafeFix(...edits) : undefined,
  };
}

function dropped(
  file: Entry,
  agent: Agent,
  key: "tools" | "disallowedTools",
  name: string,
  isWithheld: (tool: string) => boolean,
): Problem {
  const extent = entryPlace(file, key, name);
  const unlessWithheld = (tool: string): string | undefined =>
    key === "tools" && isWithheld(tool) ? `take it out: a subagent cannot have ${code(tool)} either` : undefined;
  const tool = recased(name);
  if (tool) {
    const exact = entryExtent(file, key, name);
    const matters = offers(agent, toolOf(tool)) !== (key === "tools");
    const loss = `${code(agent.id)} ${key === "tools" ? "lacks" : "keeps"} ${code(tool)}`;
    return {
      file,
      extent,
      message: `${matters ? loss : `${code(name)} is ignored`}: tool names are case-sensitive`,
      help: unlessWithheld(tool) ?? `write ${code(tool)}`,
      severity: matters ? "error" : "note",
      fix: exact && !unlessWithheld(tool) ? unsafeFix(replace(exact, tool)) : undefined,
    };
  }
  // The name of a tool that is gone is no slip for one that is spelt much like it.
  const isFormer = FORMER_TOOLS.some((former) => former.toLowerCase() === name.toLowerCase());
  const meant = isFormer ? undefined : nearest(name, CURRENT_TOOLS);
  return {
    file,
    extent,
    message: `${code(name)} is not a known tool, so it ${key === "tools" ? "grants" : "removes"} nothing`,
    help: meant
      ? unlessWithheld(meant) ?? `did you mean ${code(meant)}?`
      : "take it out, or name a built-in tool, or an MCP tool as `mcp__SERVER__TOOL`",
    severity: "warning",
  };
}
