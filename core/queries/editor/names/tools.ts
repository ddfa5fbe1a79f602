import { agentToolName } from "../../../generate/derived/rules.ts";
import { loaded } from "../../../model/agents/agent.ts";
import { sessionWith } from "../../../model/session/effective/context.ts";
import { isShellTool, shellOffer } from "../../../model/session/effective/shells.ts";
import { isMainOnly, releaseHas } from "../../../model/session/effective/tools.ts";
import { firesFor, readMatcher } from "../../../syntax/matcher.ts";
import { isAgentRule } from "../../../syntax/permission.ts";
import { hookToolNameIsAgent } from "../../../tables/gates/hook_input.ts";
import { wholeServerInTools } from "../../../tables/gates/mcp.ts";
import { toolExists } from "../../../tables/gates/tool_names.ts";
import { shellTools } from "../../../tables/gates/windows.ts";
import { matcherSubject } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { FORMER_TOOLS, KNOWN_TOOLS, RETIRED_TOOLS, UNDATED_TOOLS } from "../../../tables/tools.ts";
import { agentSubjects, isMainAgent } from "../../../workspace/agents.ts";
import type { Context } from "../context.ts";
import { TOOL_MEANINGS } from "../meanings/tools.ts";
import { commandLine } from "../prose.ts";
import {
  either,
  fixed,
  type Mention,
  mentionOf,
  type Names,
  one,
  type Reader,
  several,
  shifted,
  since,
  type Term,
} from "../terms.ts";
import { AGENT_IDS, agentsBy } from "./agents.ts";
import { SERVER_IDS, serverTools } from "./servers.ts";
import { SKILL_IDS } from "./skills.ts";

function toolTerm(name: string): Term {
  const isFormer = FORMER_TOOLS.includes(name);
  return {
    name,
    kind: "tool",
    what: TOOL_MEANINGS[name] ?? "A tool of earlier releases.",
    page: isFormer ? undefined : "tools-reference",
    inert: RETIRED_TOOLS.includes(name) ? "the tool was withdrawn" : undefined,
    isUndated: UNDATED_TOOLS.includes(name) || isFormer && !toolExists.has(name),
    gates: isShellTool(name) ? [shellTools] : isAgentRule({ tool: name }) ? [hookToolNameIsAgent] : [],
    has: (release) => releaseHas(name, release),
    suits(release, { target, workspace }) {
      if (isAgentRule({ tool: name })) return name === agentToolName(target);
      if (isShellTool(name)) return shellOffer(name, sessionWith(workspace.settingsFiles), release) !== "absent";
      return !isFormer || toolExists.has(name);
    },
  };
}

const BUILTIN_TOOLS = fixed(KNOWN_TOOLS.map(toolTerm));

/** Whether the agent that a file defines can get a tool. One that does not load yet is given the benefit of the doubt. */
function reachesAgent(tool: string, { workspace, file }: Context, release: Release): boolean {
  const subject = agentSubjects(workspace).find((each) => each.file.path === file.path);
  const agent = subject && loaded(subject, release);
  return !agent || isMainAgent(agent, workspace) || !isMainOnly(tool, agent, sessionWith([]), release, "default");
}

const AGENT_TOOLS = fixed(
  KNOWN_TOOLS.map(toolTerm).map((term) => ({
    ...term,
    suits: (release, context) => term.suits!(release, context) && reachesAgent(term.name, context, release),
  })),
);

/** What stands between the parentheses of a rule, and how its agents are read. */
function specifierReader(tool: string, agents: Reader): Reader | undefined {
  if (isAgentRule({ tool })) return agents;
  if (isShellTool(tool)) return commandLine;
  if (tool !== "Skill") return undefined;
  return (text) => [...text.matchAll(/(?<=^\s*\/?)[^\s/]+?(?=:\*|\s|$)/g)].map((match) => mentionOf(match, SKILL_IDS));
}

function entriesBy(pattern: RegExp, agents: Reader, tools: Names): Reader {
  return (text, context) =>
    [...text.matchAll(pattern)].flatMap(({ 1: tool, 2: specifier = "", index }) => [
      { start: index, end: index + tool.length, name: tool, names: tools },
      ...shifted(specifierReader(tool, agents)?.(specifier, context) ?? [], index + tool.length + 1),
    ]);
}

const LIST_ENTRY = /([^\s,()]+)(?:\(([^)]*))?/g;

/** Reads a list of tools, such as `Read, Agent(a, b)`. */
export const toolList: Reader = entriesBy(LIST_ENTRY, several(AGENT_IDS), either(BUILTIN_TOOLS, serverTools()));

/** Reads an agent's `tools`. */
export const agentToolList: Reader = entriesBy(
  LIST_ENTRY,
  several(AGENT_IDS),
  either(AGENT_TOOLS, serverTools("", since(wholeServerInTools))),
);

/** Reads one permission rule, or a call that is spelt as one. */
export function permissionRule(agents: Reader = one(AGENT_IDS)): Reader {
  return entriesBy(/(?<=^\s*)([^\s(]+)(?:\((.*?)\)?\s*$)?/gs, agents, either(BUILTIN_TOOLS, serverTools()));
}

const MATCHED_TOOLS = either(BUILTIN_TOOLS, serverTools("__.*"));

function fires(matcher: string, id: string, release: Release): boolean {
  return firesFor(readMatcher(matcher.replaceAll("\\\\", "\\"), release), id) === true;
}

function agentMatcher(text: string): Mention[] {
  // In a pattern such as `kit:(api|sec)`, a word stands for the agents that it ends and that the pattern matches.
  const names = agentsBy((word, ids, release) =>
    ids.includes(word) ? word : ids.filter((id) => id.endsWith(`:${word}`) && fires(text, id, release))
  );
  const pattern = { start: 0, end: text.length, matches: fires };
  const words = [...text.matchAll(/[\p{L}\p{N}_](?:[\p{L}\p{N}_:-]|\\?\\?\.(?![*+?]))*/gu)];
  return words.map((match) => ({ ...mentionOf(match, names), name: match[0].replaceAll("\\", ""), pattern }));
}

/** Reads the matcher of a hook on an event. */
export function matcherReader(event: string): Reader | undefined {
  const subject = matcherSubject(event);
  const words = (names: Names): Reader => (text) =>
    [...text.matchAll(/[\w:-]+(?:(?<=__)\.\*)?/g)].map((match) => mentionOf(match, names));
  switch (subject?.kind) {
    case "tool":
      return words(MATCHED_TOOLS);
    case "agent":
      return agentMatcher;
    case "word": {
      const what = `One case of ${subject.what}.`;
      return words(fixed(subject.words.map((name) => ({ name, kind: "value", what, page: "hooks" }))));
    }
    case "name":
      return subject.of && words(subject.of === "server" ? SERVER_IDS : SKILL_IDS);
  }
}
