import { code } from "../../base/text.ts";
import { type Reasoned, switchedOn, variableIn } from "../../model/session/effective/context.ts";
import { setting } from "../../model/settings/settings.ts";
import { WINDOWS } from "./compaction.ts";
import { type PlanFolder, whereSet } from "./folder.ts";
import { figure, TOKENS } from "./quantity.ts";

/** What a session's settings and variables say about compaction. Each is absent when nothing sets it. */
export interface CompactionSettings {
  /** What switches automatic compaction off. */
  readonly off?: string;
  readonly autoCompactWindow?: Reasoned<number>;
  readonly percentage?: Reasoned<number>;
  readonly window?: Reasoned<number>;
  readonly outputReserve?: Reasoned<number>;
}

const [LEAST_AUTO_WINDOW, MOST_AUTO_WINDOW] = [100_000, 1_000_000];

/** Reads the documented keys and variables. `model` is a subagent's own, when it has one. */
export function compactionSettings(folder: PlanFolder, model?: Reasoned<string>): CompactionSettings {
  const percentage = numberIn(folder, "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", (text) => Number(text));
  return {
    off: switchedOff(folder),
    autoCompactWindow: autoCompactWindow(folder),
    percentage: percentage && percentage.value <= 100 ? percentage : undefined,
    window: modelWindow(folder, model ?? sessionModel(folder)),
    outputReserve: numberIn(folder, "CLAUDE_CODE_MAX_OUTPUT_TOKENS"),
  };
}

function named(folder: PlanFolder, variable: string): string {
  return `${variable} ${whereSet(folder, "env", variable)}`;
}

function switchAmong(folder: PlanFolder, ...variables: string[]): string | undefined {
  const variable = variables.find((name) => switchedOn(folder.session, name));
  return variable && named(folder, variable);
}

function numberIn(
  folder: PlanFolder,
  variable: string,
  read: (text: string) => number = (text) => Math.floor(Number(text.replace(/[_,]/g, ""))),
): Reasoned<number> | undefined {
  const value = read(variableIn(folder.session, variable) ?? "");
  return value > 0 && value <= TOKENS.max ? { value, reason: named(folder, variable) } : undefined;
}

function keyIn(folder: PlanFolder, key: string): Reasoned<unknown> {
  return { value: setting(folder.session.settings, key), reason: `${key} ${whereSet(folder, key)}` };
}

function switchedOff(folder: PlanFolder): string | undefined {
  const enabled = keyIn(folder, "autoCompactEnabled");
  return switchAmong(folder, "DISABLE_COMPACT", "DISABLE_AUTO_COMPACT") ??
    (enabled.value === false ? enabled.reason : undefined);
}

function autoCompactWindow(folder: PlanFolder): Reasoned<number> | undefined {
  // This variable takes plain digits only: `500k` is read as 500.
  const { value, reason } = numberIn(folder, "CLAUDE_CODE_AUTO_COMPACT_WINDOW", (text) => parseInt(text, 10)) ??
    keyIn(folder, "autoCompactWindow");
  if (typeof value !== "number") return undefined;
  const held = Math.min(Math.max(Math.floor(value), LEAST_AUTO_WINDOW), MOST_AUTO_WINDOW);
  return {
    value: held,
    reason: held === value ? reason : `${reason}, read as ${figure(value)} and limited to its allowed range`,
  };
}

function sessionModel(folder: PlanFolder): Reasoned<string> | undefined {
  const variable = variableIn(folder.session, "ANTHROPIC_MODEL");
  if (variable) return { value: variable, reason: named(folder, "ANTHROPIC_MODEL") };
  const { value, reason } = keyIn(folder, "model");
  return typeof value === "string" ? { value, reason } : undefined;
}

function modelWindow(folder: PlanFolder, model: Reasoned<string> | undefined): Reasoned<number> | undefined {
  const held = switchAmong(folder, "CLAUDE_CODE_DISABLE_1M_CONTEXT");
  const extended = !held && model !== undefined && /\[1m\]|sonnet-5|fable/i.test(model.value);
  const foreign = model !== undefined && !/claude|sonnet|opus|haiku|fable|^(default|best)$/i.test(model.value);
  const declared = numberIn(folder, "CLAUDE_CODE_MAX_CONTEXT_TOKENS");
  if (declared && (foreign && !extended || switchAmong(folder, "DISABLE_COMPACT"))) return declared;
  if (held) return { value: WINDOWS.standard, reason: held };
  return extended ? { value: WINDOWS.extended, reason: `that of ${code(model.value)} (${model.reason})` } : undefined;
}
