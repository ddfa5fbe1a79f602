import { belowHome } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { ruleFix } from "../../../model/permissions/flaw.ts";
import { patternGap } from "../../../model/permissions/pattern_gaps.ts";
import { type WrittenRule, writtenRules } from "../../../model/permissions/written_rules.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { driveLetterRules } from "../../../tables/gates/windows.ts";
import { isOnWindows, type Release } from "../../../tables/releases/release.ts";
import type { Rule } from "../../rule.ts";
import { denying, hasRule } from "../permissions/_permissions.ts";

interface Miss {
  readonly reason: string;
  readonly meant: string;
}

export const pathRuleUnportable: Rule<SettingsFile> = {
  id: "path-rule-unportable",
  title: "Path rule misses on some platform",
  severity: "warning",
  platforms: ["windows"],
  summary: "A `Read` or `Edit` rule whose drive or home folder is written in a way that a platform does not match.",
  why: "On Windows a rule names a drive as `//c/`. `//C:/` and `/c/` match nothing, and `%USERPROFILE%` is not " +
    "expanded. A path through one system's home folders, such as `//home/me/` or `C:/Users/me/`, protects nothing on " +
    "the other, where `~/` works on all.",
  bad: denying("Read(//C:/secrets/**)", "Read(%USERPROFILE%/.ssh/**)"),
  good: denying("Read(//c/secrets/**)", "Read(~/.ssh/**)"),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }, release) {
    for (const rule of writtenRules(json)) {
      const { tool, specifier, list, text } = rule;
      if (specifier === undefined || (tool !== "Read" && tool !== "Edit")) continue;
      // Backslashes and `$NAME` miss on Linux too, and other rules report them.
      if (patternGap(rule, release)) continue;
      const isShared = list !== "allow" && file.name !== "settings.local.json";
      const miss = onWindows(specifier, release) ??
        (isShared && !isInBothHomes(rule, writtenRules(json)) ? inOneHome(specifier, release) : undefined);
      if (!miss) continue;
      const meant = `${tool}(${miss.meant})`;
      if (hasRule(json, { list, text: meant })) continue;
      yield {
        file,
        extent: rule.extent(),
        message: `The ${list} rule ${code(text)} matches nothing: ${miss.reason}`,
        help: `write ${code(meant)}`,
        fix: ruleFix(rule, { meant }),
      };
    }
  },
};

function onWindows(path: string, release: Release): Miss | undefined {
  const slashed = path.replace(/\\+/g, "/");
  const profile = /^(?:%USERPROFILE%|\$env:USERPROFILE)\//i.exec(slashed)?.[0];
  const [start, drive] = /^\/{0,2}([a-z]):\//i.exec(slashed) ??
    /^\/([a-z])\/(?=Users\/|Windows\/|Program)/i.exec(slashed) ?? [];
  if (!(profile ?? start) || !isOnWindows(release)) return undefined;
  if (profile) return { reason: "variables are not expanded in a rule", meant: `~/${slashed.slice(profile.length)}` };
  if (!start!.startsWith("/") && release.read(driveLetterRules)) return undefined;
  const named = `//${drive.toLowerCase()}/`;
  return { reason: `a rule names that drive as ${code(named)}`, meant: named + slashed.slice(start!.length) };
}

function inOneHome(path: string, release: Release): Miss | undefined {
  const home = inHome(path);
  if (!home || home.isOnDrive === isOnWindows(release)) return undefined;
  return { reason: "home folders are elsewhere on this platform", meant: `~/${home.rest}` };
}

/** Whether another rule says the same of the other system's home folders. */
function isInBothHomes({ list, tool, specifier }: WrittenRule, rules: readonly WrittenRule[]): boolean {
  const own = inHome(specifier!);
  return own !== undefined && rules.some((other) => {
    const home = other.list === list && other.tool === tool ? inHome(other.specifier ?? "") : undefined;
    return home?.rest === own.rest && home.isOnDrive !== own.isOnDrive;
  });
}

/** What follows the home folder in a rule's absolute path. */
function inHome(path: string): { rest: string; isOnDrive: boolean } | undefined {
  const absolute = path.replace(/^\/\/([a-z])\//i, "$1:/").replace(/^\/\//, "/");
  const rest = path.startsWith("//") || !path.startsWith("/") ? belowHome(absolute) : undefined;
  return rest ? { rest, isOnDrive: !absolute.startsWith("/") } : undefined;
}
