import { type Palette, PLAIN } from "../base/palette.ts";
import { printable } from "../base/text.ts";

/** One thing that a doctor looked at. A failed line always says what to do. */
export type DoctorLine =
  & {
    readonly check:
      | "claude-code"
      | "runtime"
      | "self-test"
      | "relay"
      | "settings"
      | "plugin"
      | "hooks"
      | "platform"
      | "log";
  }
  & { readonly message: string; readonly details?: readonly string[] }
  & ({ readonly status: "ok" | "note"; readonly help?: string } | { readonly status: "fail"; readonly help: string });

/** What to do about a plugin's damaged files. */
export const RESTORE = `Reinstall the plugin, or run "muster sync --force" in its folder.`;

/** What stands in place of the guard's tests for a plugin that has none. */
export const GUARD_OFF: DoctorLine = {
  check: "self-test",
  status: "note",
  message: "The plugin has no guard to test, because guard.enabled is false in muster.yaml.",
};

const COLOURS = { ok: "green", note: "blue", fail: "red" } as const;

/** A doctor's lines as text. */
export function renderDoctor(lines: readonly DoctorLine[], palette: Palette = PLAIN): string {
  const width = Math.max(...lines.map(({ check }) => check.length));
  const indent = " ".repeat(width + 8);
  return lines.flatMap(({ status, check, message, details = [], help }) => [
    `${palette[COLOURS[status]](status.padEnd(4))}  ${palette.bold(check.padEnd(width))}  ${printable(message)}`,
    ...details.map((detail) => `${indent}  ${printable(detail)}`),
    ...help ? [`${indent}${palette.cyan("help:")} ${printable(help)}`] : [],
  ]).join("\n");
}
