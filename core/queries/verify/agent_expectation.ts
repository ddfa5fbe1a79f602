import { listed } from "../../base/text.ts";
import { type Agent, declaredTools } from "../../model/agents/agent.ts";
import { type RunMode, type Surroundings, variableIn } from "../../model/session/effective/context.ts";
import { effectiveModel } from "../../model/session/effective/model.ts";
import { covers, effectiveTools } from "../../model/session/effective/tools.ts";
import { readFrontmatter } from "../../syntax/frontmatter.ts";
import { meantLines } from "../../syntax/frontmatter_block.ts";
import { splitTools } from "../../syntax/tool_list.ts";
import { mainAgentToolsLimit } from "../../tables/gates/main_agent.ts";
import type { Release } from "../../tables/releases/release.ts";
import { toolOf } from "../../tables/tools.ts";
import type { ModelRequest, RunRecord } from "./run.ts";
import { MAIN_MODEL } from "./subject.ts";
import { type Verdict, verdict } from "./trial.ts";

interface Equipment {
  /** `null` is every tool. */
  readonly tools: readonly string[] | null;
  readonly without: readonly string[];
  readonly model: string;
}

/** What an agent's file promises, and what the tables predict for it. */
export interface AgentExpectation {
  readonly starts: boolean;
  /** Whether the release heeds its tool fields in a session without a terminal, as a trial's is. */
  readonly bound: boolean;
  readonly promised: Equipment;
  readonly predicted: Equipment;
}

const PROMISING_KEYS = ["tools", "disallowedTools", "model"];

/** A release decides which other tools a subagent with no list gets, so only the lack of these is a surprise. */
const BASIC_TOOLS = ["Bash", "PowerShell", "Read", "Edit", "Write"];

/** An agent can have these when its session's own list lacks them. */
const SEARCH_TOOLS = ["Glob", "Grep"];

/** Promise and prediction for an agent in one way of running. */
export function expectationOf(agent: Agent, session: Surroundings, mode: RunMode, release: Release): AgentExpectation {
  const meant = asMeant(agent, release);
  const { value, removed, starts } = effectiveTools(agent, session, mode, release);
  const granted = effectiveTools(meant, session, mode, release).value ?? [];
  const written = declaredTools(meant)?.map(toolOf);
  const modelOf = (agent: Agent): string => {
    const name = effectiveModel(agent, session, mode, release).value;
    return name === null ? MAIN_MODEL : variableIn(session, `ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`) ?? name;
  };
  return {
    starts,
    bound: mode !== "main" || release.read(mainAgentToolsLimit),
    promised: {
      // `memory` grants tools beyond the list.
      tools: written ? [...new Set([...written, ...granted])] : null,
      without: splitTools(meant.fields.get("disallowedTools")).map(toolOf),
      model: modelOf(meant),
    },
    predicted: { tools: value, without: removed.map(({ value }) => value), model: modelOf(agent) },
  };
}

/** Compares the tools that a running agent was offered. */
export function checkTools(
  id: string,
  expectation: AgentExpectation,
  request: ModelRequest,
  { init }: RunRecord,
): Verdict {
  const { bound, promised, predicted } = expectation;
  const offered = request.tools.map(toolOf);
  const beyond = ({ tools, without }: Equipment): string[] =>
    offered.filter((tool) => {
      const isIn = (entries: readonly string[]): boolean => entries.some((entry) => covers(entry, tool));
      return isIn(without) || (tools !== null && !isIn(tools));
    });
  const available = [...init?.tools?.map(toolOf) ?? [], ...SEARCH_TOOLS];
  const lacking = (predicted.tools ?? BASIC_TOOLS.filter((tool) => !predicted.without.includes(tool)))
    .filter((tool) => available.includes(tool) && !offered.includes(tool));
  const limits = [
    ...promised.tools ? [promised.tools.length > 0 ? `has only ${listed(promised.tools)}` : "has no tool"] : [],
    ...promised.without.length > 0 ? [`lacks ${listed(promised.without)}`] : [],
  ];
  const [leaked, unforeseen] = [promised, predicted].map(beyond);
  const shellFault = bound && !available.includes("Bash") && available.includes("PowerShell") &&
    whyShellDiffers(promised, offered.includes("PowerShell"));
  return verdict("tools", `${id} ${limits.join(", and ") || "has the session's tools"}`, {
    broken: bound && leaked.length > 0 && `it was offered ${some(leaked)}` || shellFault,
    mispredicted: [
      ...unforeseen.length > 0 ? [`it has ${some(unforeseen)}, which Muster did not predict`] : [],
      ...lacking.length > 0 ? [`it lacks ${some(lacking)}, which Muster predicted it would have`] : [],
    ].join("; "),
    waived: leaked.length > 0 &&
      "in headless mode (`claude -p`) this release ignores the main agent's `tools` and `disallowedTools`",
  });
}

/** Where PowerShell is the only shell, what a file says of Bash alone neither gives a shell nor takes it away. */
function whyShellDiffers({ tools, without }: Equipment, hasPowerShell: boolean): string | false {
  if (hasPowerShell) {
    return without.includes("Bash") && !tools?.includes("PowerShell") && "it was offered PowerShell in place of Bash";
  }
  const isMeant = tools?.includes("Bash") === true && !without.includes("Bash") && !without.includes("PowerShell");
  return isMeant && "it has no shell, since Windows without Git Bash has only PowerShell";
}

/** Compares the model that a running agent asked for. */
export function checkModel(id: string, { promised, predicted }: AgentExpectation, { model }: ModelRequest): Verdict {
  // An alias stands for any model of its family, and a suffix such as `[1m]` is not sent.
  const is = (name: string): boolean => model.includes(name.replace(/\[.*\]$/, ""));
  const shown = (name: string): string => name === MAIN_MODEL ? "the main conversation's model" : name;
  return verdict("model", `${id} runs on ${shown(promised.model)}`, {
    broken: !is(promised.model) && `it ran on ${shown(model)}`,
    mispredicted: !is(predicted.model) && `Muster predicted that it would run on ${shown(predicted.model)}`,
  });
}

/** The agent with the fields that its author wrote and the release lost, each read on its own. */
function asMeant(agent: Agent, release: Release): Agent {
  const text = agent.file?.text ?? "";
  const lost = meantLines(text).filter(({ key }) => PROMISING_KEYS.includes(key) && !agent.fields.has(key))
    .flatMap(({ keyExtent }) => {
      const [lines] = /^[^\n]*(?:\n(?:[ \t]|- )[^\n]*)*/.exec(text.slice(keyExtent.start))!;
      return [...readFrontmatter(`---\n${lines}\n---\n`, release).fields];
    });
  return { ...agent, fields: new Map([...lost, ...agent.fields]) };
}

function some(tools: readonly string[]): string {
  const ranked = [...BASIC_TOOLS.filter((tool) => tools.includes(tool)), ...tools];
  const names = [...new Set(ranked)];
  return listed(names.length > 5 ? [...names.slice(0, 4), `${names.length - 4} more`] : names);
}
