import { UsageError } from "../../core/base/mod.ts";
import {
  type Bounds,
  COMPACTION_BOUNDS,
  type CompactionInputs,
  completeCompaction,
  completeDelegation,
  completeFanout,
  DELEGATION_BOUNDS,
  type DelegationOptions,
  type Errand,
  FANOUT_BOUNDS,
  type FanoutInputs,
  flagOf,
  type FolderOpener,
  parseQuantity,
  planCompaction,
  planDelegation,
  planFanout,
  type PlanFolder,
  planFolder,
  tryPlanFanout,
} from "../../core/queries/mod.ts";
import {
  CAVEAT,
  compactionAnswer,
  delegationAnswer,
  fanoutAnswer,
  type FanoutSpan,
  renderCompaction,
  renderDelegation,
  renderFanout,
  renderSawtoothSvg,
} from "../../core/render/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { newestOf, type Release, spans, type Target } from "../../core/tables/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { palette, print, printJson, width } from "../terminal.ts";

type Flags<I> = Partial<I> & SessionFlags & { format: string };

const PRICES = {
  cacheRead: "the price of a token read from the cache, as a multiple of the uncached input price",
  cacheWrite: "the price of a token written to the cache, as a multiple of the uncached input price",
};

const NOTE = "\nWrite a number as 150000, 150,000, 150k or 1.5M; sizes are in tokens. What you leave\n" +
  "out is taken from the folder or assumed, and the output says which.";

export function define(command: Command): void {
  command.addHelpText("after", examples("plan compaction", "plan delegation --reads 60k", "plan fanout team-kit"));

  model(
    command.command("compaction").description("say whether a session can continue indefinitely"),
    COMPACTION_BOUNDS,
    {
      fixed: "the context that every request carries (default: worked out from dir)",
      summary: "the size of a summary",
      threshold: "the size at which the conversation is compacted (default: worked out from dir)",
      perTurn: "the most that one turn adds",
      turns: "the number of turns to simulate",
      pinned: "what is put back after each compaction, such as files and skills",
      window: "the model's context window",
      outputReserve: "the part of the window that is kept for the reply",
      instruction: "the size of the instruction that asks for a summary",
      ...PRICES,
    },
    "plan for this subagent instead of the main conversation",
  )
    .addOption(formatOption("svg"))
    .addHelpText(
      "after",
      examples(
        "plan compaction --fixed 20k --summary 5k --threshold 150k --per-turn 8k --turns 60",
        "plan compaction my-project --format svg > sawtooth.svg",
      ),
    )
    .action(compaction);

  model(
    command.command("delegation").description("say whether delegating to a subagent saves tokens, and from which turn"),
    DELEGATION_BOUNDS,
    {
      parent: "the context of the agent that delegates (default: worked out from dir)",
      child: "the fixed context of the subagent (default: worked out from dir)",
      task: "the size of the task that it is given",
      report: "the size of its report",
      reads: "how much has to be read",
      calls: "the number of steps in which it is read",
      ...PRICES,
    },
    "the subagent that gets the task (default: general-purpose)",
  )
    .option("--fork", "the subagent is a fork, which starts on its parent's context and cache")
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples(
        "plan delegation --parent 20k --child 6k --task 200 --report 500 --reads 60k --calls 5",
        "plan delegation my-project --agent Explore --reads 100k",
      ),
    )
    .action(delegation);

  model(command.command("fanout").description("say how many agents can run concurrently"), FANOUT_BOUNDS, {
    depth: "layers of subagents (default: the limit set in dir)",
    children: "the maximum number of subagents that one agent starts (default: no limit)",
    concurrent: "the maximum number of concurrent subagents (default: the limit set in dir)",
  })
    .addOption(formatOption())
    .addHelpText("after", examples("plan fanout --depth 3 --children 3 --concurrent 20", "plan fanout team-kit"))
    .action(fanout);
}

function model<K extends string>(
  command: Command,
  bounds: Readonly<Record<K, Bounds>>,
  help: Readonly<Record<K, string>>,
  agentHelp?: string,
): Command {
  command.argument("[dir]", "the folder that gives the defaults (default: . when one is needed)");
  for (const key of Object.keys(bounds) as K[]) {
    command.option(`${flagOf(key)} <n>`, help[key], (text) => parseQuantity(text, flagOf(key), bounds[key]));
  }
  const agent = addSessionFlags(command).options.find(({ long }) => long === "--agent")!;
  if (agentHelp) agent.description = agentHelp;
  else agent.hideHelp();
  return command.addHelpText("after", NOTE);
}

function compaction(dir: string | undefined, flags: Flags<CompactionInputs>): void {
  const { newest, folderNamed } = placeOf(dir, flags);
  const { inputs, defaults } = completeCompaction(flags, newest, { agent: flags.agent, folderNamed });
  const plan = planCompaction(inputs);
  if (flags.format === "json") printPlan(compactionAnswer(plan), { ...plan, defaults });
  else if (flags.format === "svg") print(renderSawtoothSvg(plan));
  else print(renderCompaction(plan, { defaults, palette: palette(), width: width() }));
}

function delegation(dir: string | undefined, flags: Flags<Errand & DelegationOptions>): void {
  if (flags.fork && flags.agent !== undefined) throw new UsageError("--fork copies the parent, so it takes no --agent");
  const { inputs, defaults } = completeDelegation(flags, placeOf(dir, flags).newest, { agent: flags.agent });
  const plan = planDelegation(inputs);
  if (flags.format === "json") printPlan(delegationAnswer(plan), { ...plan, defaults });
  else print(renderDelegation(plan, { defaults, palette: palette(), width: width() }));
}

function fanout(dir: string | undefined, flags: Flags<FanoutInputs>): void {
  const place = placeOf(dir, flags);
  const { inputs, defaults } = completeFanout(flags, place.newest);
  const plan = planFanout(inputs);
  const mostOn = (release: Release): number | null =>
    tryPlanFanout(completeFanout(flags, place.on(release)).inputs)?.maxAgents ?? null;
  const byRelease: FanoutSpan[] | undefined = defaults.depth || defaults.concurrent
    ? spans(place.target(), mostOn).map(({ value, ...where }) => ({ ...where, maxAgents: value }))
    : undefined;
  if (flags.format === "json") printPlan(fanoutAnswer(plan), { ...plan, defaults, spans: byRelease });
  else print(renderFanout(plan, { defaults, spans: byRelease, palette: palette(), width: width() }));
}

function printPlan(answer: string, plan: object): void {
  printJson({ answer, note: CAVEAT, ...plan });
}

interface Place {
  readonly folderNamed: boolean;
  readonly newest: FolderOpener;
  on(release: Release): FolderOpener;
  target(): Target;
}

// The disk is read only on demand, so that a plan whose inputs are all typed is the same in every folder.
function placeOf(dir: string | undefined, flags: SessionFlags): Place {
  const read = lazy(() => ({
    root: Entry.open(disk),
    ...readSessionFlags(dir ?? ".", { ...flags, agent: undefined }),
  }));
  const open = (release: Release): PlanFolder => planFolder(read().root, read().session, release);
  const { target, platform, headless, pluginDir, addDir, agents, agent, settings, home, managed } = flags;
  const folderNamed = [dir, target, platform, headless, pluginDir, addDir, agents, agent, settings, home, managed].some(
    Boolean,
  );
  if (folderNamed) read();
  return {
    folderNamed,
    newest: lazy(() => open(newestOf(read().target))),
    on: (release) => lazy(() => open(release)),
    target: () => read().target,
  };
}

function lazy<T extends object>(compute: () => T): () => T {
  let value: T | undefined;
  return () => value ??= compute();
}
