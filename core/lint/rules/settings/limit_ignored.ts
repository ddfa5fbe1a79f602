import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Gate } from "../../../tables/gates/gate.ts";
import {
  CONCURRENCY_VARIABLE,
  concurrencyVariable,
  defaultDepth,
  DEPTH_VARIABLE,
  depthVariable,
  sessionCapVariable,
} from "../../../tables/gates/limits.ts";
import { currentSince } from "../../../tables/releases/spans.ts";
import type { Rule } from "../../rule.ts";
import { comesFromSpec, withVariables, writtenVariable } from "./_variables.ts";

const raise = (gate: Gate<boolean>): string =>
  `raise the target to ${currentSince(gate)} for the limit to apply on all of it`;

const LIMITS: readonly [name: string, works: Gate<boolean>, loss: string, help: string][] = [
  [DEPTH_VARIABLE, depthVariable, "Subagents nest to the default depth", raise(depthVariable)],
  [
    CONCURRENCY_VARIABLE,
    concurrencyVariable,
    "Any number of subagents can run concurrently",
    raise(concurrencyVariable),
  ],
  [
    "CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION",
    sessionCapVariable,
    "A session's subagents are not capped",
    `only a few releases had this variable; limit them with ${code(CONCURRENCY_VARIABLE)}`,
  ],
];

export const limitIgnored: Rule<SettingsFile> = {
  id: "limit-ignored",
  title: "Subagent limit that is ignored",
  severity: "warning",
  summary: "A limit on subagents whose variable some target release does not read.",
  why: "A release ignores a variable that it does not know, so the limit looks set and is not. A limit that comes " +
    "from `muster.yaml` is only a note, and its depth of 1 is not reported, because the guard enforces that.",
  bad: withVariables({ [CONCURRENCY_VARIABLE]: "8", CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: "50" }),
  good: withVariables({}),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release, workspace) {
    const { file, json } = settings;
    for (const [name, works, loss, help] of LIMITS) {
      const value = writtenVariable(settings, name);
      if (value === undefined || release.read(works)) continue;
      const generated = comesFromSpec(settings, name, workspace);
      if (name === DEPTH_VARIABLE && (generated && value === "1" || Number(value) === release.read(defaultDepth))) {
        continue;
      }
      const message = `${loss}: ${code(name)} is ignored`;
      yield { file, extent: json.keyExtent(["env", name]), message, help, severity: generated ? "note" : "warning" };
    }
  },
};
