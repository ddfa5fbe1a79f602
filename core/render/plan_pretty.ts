import { PLAIN, type PrettyOptions } from "../base/palette.ts";
import { listed, printable } from "../base/text.ts";
import type { CompactionPlan } from "../queries/plan/compaction.ts";
import type { DelegationPlan } from "../queries/plan/delegation.ts";
import type { FanoutPlan } from "../queries/plan/fanout.ts";
import { figure, flagOf } from "../queries/plan/quantity.ts";
import { formatSpan } from "../tables/releases/by_platform.ts";
import type { Where } from "../tables/releases/platforms.ts";
import type { ReleaseRange } from "../tables/releases/spans.ts";
import { wrap } from "./context_rows.ts";
import { amount, CAVEAT, compactionAnswer, delegationAnswer, delegationVerdict, fanoutAnswer } from "./plan_answers.ts";
import { renderSawtooth } from "./sawtooth_terminal.ts";

/** Options of the renderers of plans. */
export interface PlanOptions extends PrettyOptions {
  /** Where each input that was not given came from. */
  readonly defaults?: Readonly<Record<string, string | undefined>>;
}

/** The most agents on a run of releases; `null` when nothing known limits them. */
export type FanoutSpan = ReleaseRange & Where & { readonly maxAgents: number | null };

type Row = readonly [label: string, text: string];

const MOST_TURNS_SHOWN = 12;
const LEAST_TEXT_COLUMNS = 24;

/** The answer, the sawtooth and the figures of a compaction plan. */
export function renderCompaction(plan: CompactionPlan, options: PlanOptions = {}): string {
  const { peak, bound, gap, floor, room, summaryCost: cost, inputs } = plan;
  const rows: Row[] = [["compactions", compactionsText(plan)], ["peak", amount(peak, "token")]];
  if (bound !== undefined && gap !== undefined) {
    rows.push(["upper bound", `${figure(bound)} (threshold + one turn)`]);
    rows.push(["interval", `compactions are at least ${amount(gap, "turn")} apart`]);
  }
  if (cost) rows.push(["size after", `${figure(floor)} (what a compaction leaves: fixed + summary + pinned)`]);
  rows.push([
    "usable window",
    `${figure(room)} (window ${figure(inputs.window)} − reserve ${figure(inputs.outputReserve)})`,
  ]);
  if (cost) {
    rows.push([
      "summary cost",
      `${figure(cost.warm)} with a warm cache, ${figure(cost.cold)} with a cold one, counted in uncached input tokens`,
    ]);
  }
  if (cost && !plan.forever) rows.push(["to fix it", remedy(plan)]);
  return page(compactionAnswer(plan), [renderSawtooth(plan, options), table(rows, options)], inputs, options, "off");
}

/** The answer and the figures of a delegation plan. */
export function renderDelegation(plan: DelegationPlan, options: PlanOptions = {}): string {
  const { cached, inputs } = plan;
  const rows: Row[] = [
    ["not delegated", `${amount(plan.inline, "token")} sent; the parent grows by ${figure(inputs.reads)}`],
    [
      "delegated",
      `${amount(plan.delegated, "token")} sent; the parent grows by ${figure(inputs.task + inputs.report)}`,
    ],
    [
      "with a cache",
      `${figure(cached.inline)} without delegating and ${
        figure(cached.delegated)
      } with it, counted in uncached input tokens. ` +
      `By that count delegating ${delegationVerdict(cached)}`,
    ],
  ];
  return page(delegationAnswer(plan), [table(rows, options)], inputs, options);
}

/** The answer and the figures of a fan-out plan. `spans` gives the answer on each release of a target. */
export function renderFanout(plan: FanoutPlan, options: PlanOptions & { spans?: readonly FanoutSpan[] } = {}): string {
  const { limitedBy, inputs } = plan;
  const { spans = [] } = options;
  const children = inputs.children === null ? "" : ` and ${amount(inputs.children, "subagent")} for each agent`;
  const reason = limitedBy === "tree"
    ? `a depth of ${figure(inputs.depth)}${children}`
    : `${
      amount(inputs.concurrent!, "concurrent subagent")
    }. Resumed agents, forks that the user starts and ultracode ` +
      "sessions are outside that limit.";
  const differs = spans.some(({ maxAgents }) => maxAgents !== plan.maxAgents);
  const byRelease = spans.map((span): Row => [
    formatSpan(span),
    span.maxAgents === null ? "no known limit" : amount(span.maxAgents, "agent"),
  ]);
  const answer = fanoutAnswer(plan) +
    (differs
      ? ` That is on ${spans.at(-1)!.to}; other releases${
        spans.some(({ platforms }) => platforms) ? " and platforms" : ""
      } differ.`
      : "");
  const parts = [table([["limited by", reason]], options), ...differs ? [table(byRelease, options)] : []];
  return page(answer, parts, inputs, options);
}

function compactionsText({ compactions, compactionCount, firstCompaction, thrashing, inputs }: CompactionPlan): string {
  if (compactionCount === 0) {
    const next = firstCompaction === undefined ? "" : `; the first would come at turn ${figure(firstCompaction)}`;
    return `none${next && ` in ${amount(inputs.turns, "turn")}`}${next}`;
  }
  if (thrashing) return `${compactionCount} in turn ${figure(compactions[0])}, which ends the run`;
  const turns = compactions.slice(0, MOST_TURNS_SHOWN).map(figure);
  const which = compactionCount > turns.length ? `${turns.slice(0, 3).join(", ")} and so on` : listed(turns);
  return `${figure(compactionCount)} in ${amount(inputs.turns, "turn")}, at turn${
    turns.length > 1 ? "s" : ""
  } ${which}`;
}

function remedy({ floor, room, inputs: { perTurn } }: CompactionPlan): string {
  const highest = room - perTurn;
  return floor < highest
    ? `set a threshold above ${figure(floor)} and at most ${figure(highest)}`
    : `no threshold helps: what a compaction leaves and one turn must come to less than ${figure(room)}`;
}

function page(
  answer: string,
  parts: readonly string[],
  inputs: object,
  options: PlanOptions,
  absent = "no limit",
): string {
  const { palette = PLAIN, width = 120, defaults = {} } = options;
  const taken = Object.entries(inputs).filter(([key]) => defaults[key] !== undefined).map(([key, value]): Row => [
    flagOf(key),
    `${value === null ? absent : figure(value)}: ${printable(defaults[key]!)}`,
  ]);
  const head = [...wrap(answer, width).map(palette.bold), ...wrap(CAVEAT, width).map(palette.dim)].join("\n");
  const tail = taken.length > 0 ? [`${palette.bold("Defaults used")}\n${table(taken, options)}`] : [];
  return [head, ...parts, ...tail].join("\n\n");
}

function table(rows: readonly Row[], { palette = PLAIN, width = 120 }: PrettyOptions): string {
  const indent = Math.max(...rows.map(([label]) => label.length)) + 4;
  const stacked = width - indent < LEAST_TEXT_COLUMNS;
  const margin = " ".repeat(stacked ? 4 : indent);
  return rows.map(([label, text]) =>
    palette.dim(`  ${label}`) + (stacked ? `\n${margin}` : margin.slice(label.length + 2)) +
    wrap(text, width - margin.length).join(`\n${margin}`)
  ).join("\n");
}
