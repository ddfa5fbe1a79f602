import { code } from "../../base/text.ts";
import type { DoctorLine } from "../../guard/doctor_line.ts";
import { rangeTest } from "../../tables/releases/semver.ts";
import { type Target, tryParseTarget } from "../../tables/releases/target.ts";

const check = "claude-code";

/** Compares what `claude --version` printed, if it ran, with a target. */
export function versionLine(output: string | undefined, target: Target): DoctorLine {
  const query = code(target.query);
  if (output === undefined) {
    const message =
      `Claude Code is not installed here ("claude --version" did not run). The other checks do not need it.`;
    return { check, status: "note", message };
  }
  const version = /\d+\.\d+\.\d+/.exec(output)?.[0];
  if (version === undefined) {
    const message = `"claude --version" printed no version, so it is not compared with the target ${query}.`;
    return { check, status: "note", message };
  }
  const known = tryParseTarget(version);
  // A range speaks for releases that the tables do not list, too.
  const isInTarget = rangeTest(target.query)?.(version) ??
    (known !== undefined && target.releases.includes(known.from));
  if (isInTarget) {
    return {
      check,
      status: "ok",
      message: [`${version} is in the target ${query}.`, ...known?.notes ?? []].join(" "),
    };
  }
  return {
    check,
    status: "fail",
    message: `${version} is outside the target ${query}.`,
    help:
      `Install a release of the target, such as ${target.to}, or widen "target" in muster.yaml and run "muster sync".`,
  };
}
