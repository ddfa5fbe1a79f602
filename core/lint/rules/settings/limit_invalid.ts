import { code } from "../../../base/text.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import {
  CONCURRENCY_VARIABLE,
  concurrencyVariable,
  DEPTH_VARIABLE,
  depthVariable,
} from "../../../tables/gates/limits.ts";
import type { Rule } from "../../rule.ts";
import { withVariables, writtenVariable } from "./_variables.ts";

const LIMITS = [[DEPTH_VARIABLE, depthVariable], [CONCURRENCY_VARIABLE, concurrencyVariable]] as const;

export const limitInvalid: Rule<SettingsFile> = {
  id: "limit-invalid",
  title: "Invalid subagent limit",
  severity: "error",
  summary: "A limit on subagents that is not a positive whole number.",
  why: 'For `"0"` or `"two"` a release silently takes its default. `"0"` does not turn subagents off.',
  bad: withVariables({ [DEPTH_VARIABLE]: "0", [CONCURRENCY_VARIABLE]: "two" }),
  good: withVariables({ [DEPTH_VARIABLE]: "1", [CONCURRENCY_VARIABLE]: "2" }),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release) {
    for (const [name, works] of LIMITS) {
      const value = writtenVariable(settings, name)?.trim();
      // An empty value is how a layer takes a variable back.
      if (!value || /^0*[1-9]\d*$/.test(value) || !release.read(works)) continue;
      // How a release rounds `2.5` or `1e3` was not observed.
      const isProven = /^(0+|\D+)$/.test(value);
      yield {
        file: settings.file,
        extent: settings.json.valueExtent(["env", name]),
        message: `The default ${isProven ? "applies" : "may apply"} instead of this limit: ${
          code(value)
        } is not a positive whole number`,
        help: Number(value) === 0
          ? 'write `"1"` or more; to turn subagents off, deny the tool `Task`'
          : 'write digits, such as `"2"`',
        severity: isProven ? "error" : "warning",
      };
    }
  },
};
