import command from "../../templates/doctor.md" with { type: "text" };
import script from "../../templates/guard/doctor.mjs" with { type: "text" };
import launcher from "../../templates/guard/doctor.sh" with { type: "text" };
import { commandRunsScript } from "../gates/doctor.ts";
import { formatRanges, releasesWhere } from "../releases/spans.ts";
import type { Target } from "../releases/target.ts";

/** The files of `/NAME:doctor`. It has a script of its own, so that it can report a broken guard. */
export const DOCTOR_FILES: Readonly<Record<string, string>> = {
  "commands/doctor.md": command,
  "hooks/doctor.sh": launcher,
  "hooks/doctor.mjs": script,
};

/** Where `/NAME:doctor` does not work. */
export function doctorNotes(name: string, target: Target): string[] {
  const without = releasesWhere(target, (release) => !release.read(commandRunsScript));
  if (without.length === 0) return [];
  return [`On ${formatRanges(without)} /${name}:doctor does not work: run "sh hooks/doctor.sh" in the plugin instead.`];
}
