import { code, isRecord, listed, UsageError } from "../../core/base/mod.ts";
import type { CheckOptions } from "../../core/lint/mod.ts";
import { parseTarget, type Platform, PLATFORMS } from "../../core/tables/mod.ts";
import type { TargetFlags } from "../command.ts";
import { thisMachine } from "../installed.ts";
import { settled } from "./remembered_git.ts";

/** The name under which an editor keeps the server's settings. */
export const SECTION = "muster";

/** What an editor sent as settings, with or without the section around them. */
export function settingsIn(sent: unknown): Record<string, unknown> {
  return !isRecord(sent) ? {} : isRecord(sent[SECTION]) ? sent[SECTION] : sent;
}

/** The options of `check`: each from the editor's settings, else from the flags. One that is not valid is left out. */
export function optionsFrom(
  settings: Record<string, unknown>,
  flags: TargetFlags,
): { options: CheckOptions; faults: string[] } {
  const installed = settled(thisMachine.installed!);
  const faults = new Set<string>();

  function first<T>(key: string, read: (value: unknown) => T): T | undefined {
    for (const { [key]: value } of [settings, { target: flags.target, platforms: flags.platform }]) {
      // An editor's form for settings gives an empty text or list for one that is not set.
      if (value === undefined || value === null || (value as { length?: number }).length === 0) continue;
      try {
        return read(value);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        faults.add(`Muster leaves out the setting ${code(key)}: ${error.message}`);
      }
    }
  }

  const target = first("target", (value) => {
    if (typeof value !== "string") throw new UsageError(`it must be text, such as "latest"`);
    parseTarget(value, { installed });
    return value;
  });
  const platforms = first("platforms", (value) => {
    const names = [value].flat() as Platform[];
    if (names.every((name) => PLATFORMS.includes(name))) return names;
    throw new UsageError(`${JSON.stringify(value)} is not a list of ${listed(PLATFORMS, "or")}`);
  });
  return { options: { target, platforms, installed }, faults: [...faults] };
}
