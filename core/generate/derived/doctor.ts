import command from "../../../templates/doctor.md" with { type: "text" };
import script from "../../../templates/guard/doctor.mjs" with { type: "text" };
import portableLauncher from "../../../templates/guard/doctor.ps1" with { type: "text" };
import launcher from "../../../templates/guard/doctor.sh" with { type: "text" };
import { resolve } from "../../base/path.ts";
import { isRecord } from "../../base/values.ts";
import { commandRunsScript, commandSourcesScript } from "../../tables/gates/doctor.ts";
import { readMachine } from "../../tables/releases/release.ts";
import { formatRanges, type ReleaseRange, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { type Files, fill } from "../files.ts";
import type { Spec } from "../spec/spec.ts";
import { PLUGIN_DATA, PLUGIN_ROOT, releasesWithoutGitBash } from "./launchers.ts";
import { coversWindows, withBothShells } from "./twins.ts";

/** The name of the command, unless the spec gives another. */
export const DOCTOR_COMMAND = "doctor";

/** The files of `/NAME:doctor`. It has a script of its own, so that it can report a broken guard. */
export function doctorFiles(target: Target, name = DOCTOR_COMMAND): Files {
  // `.` is the one way to start a script that both shell tools have, and that both let a rule allow.
  const line = coversWindows(target)
    ? `. "${PLUGIN_ROOT}/hooks/doctor.ps1" "${PLUGIN_ROOT}" "${PLUGIN_DATA}"`
    : `sh "${PLUGIN_ROOT}/hooks/doctor.sh" "${PLUGIN_DATA}"`;
  const rules = withBothShells([`Bash(${line})`], target).map((rule) => `  - '${rule}'`).join("\n");
  return {
    [`commands/${name}.md`]: fill(command, { rules, line }),
    "hooks/doctor.sh": launcher,
    ...coversWindows(target) && { "hooks/doctor.ps1": portableLauncher },
    "hooks/doctor.mjs": script,
  };
}

/** A manifest's `commands` replaces `commands/`, so one that has the key must list the doctor too. */
export function withDoctorListed(manifest: Record<string, unknown>, name = DOCTOR_COMMAND): Record<string, unknown> {
  const { commands } = manifest;
  const source = `./commands/${name}.md`;
  if (commands === undefined) return manifest;
  if (isRecord(commands)) return { ...manifest, commands: { ...commands, [name]: commands[name] ?? { source } } };
  const paths = [commands].flat();
  const covering = ["/commands", resolve("/", source)];
  const isListed = paths.some((path) => typeof path === "string" && covering.includes(resolve("/", path)));
  return isListed ? manifest : { ...manifest, commands: [...paths, source] };
}

/** Where `/NAME:doctor` does not work. */
export function doctorNotes({ name, guard }: Spec, target: Target): string[] {
  const typed = `/${name}:${guard.doctor ?? DOCTOR_COMMAND}`;
  const note = (ranges: readonly ReleaseRange[], where: string, instead: string): string[] =>
    ranges.length === 0
      ? []
      : [`On ${formatRanges(ranges)}${where} ${typed} does not work: run "${instead}" in the plugin instead.`];
  const gate = coversWindows(target) ? commandSourcesScript : commandRunsScript;
  const inBash = releasesWhere(
    target,
    (release) => !release.read(gate) && readMachine(release) !== "windows-powershell",
  );
  const inPowerShell = releasesWithoutGitBash(target, (release) => !release.read(gate));
  return [
    ...note(inBash, "", "sh hooks/doctor.sh"),
    ...note(inPowerShell, ", on Windows without Git Bash,", "./hooks/doctor.ps1"),
  ];
}
