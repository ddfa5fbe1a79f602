import { sameData } from "../../base/same_data.ts";
import { shellWord } from "../../base/shell_word.ts";
import { count } from "../../base/text.ts";
import { entriesOf, isRecord, textAt, valueAt } from "../../base/values.ts";
import { isItem, slotOf } from "../../generate/apply_record.ts";
import { POLICY_FILE } from "../../generate/derived/policy_files.ts";
import { enablingInPlace, settingsOf } from "../../generate/policy.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import { type DoctorLine, RESTORE } from "../../guard/doctor_line.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { setting, type SettingsLayer, variable } from "../../model/settings/settings.ts";
import type { Entry } from "../../source/entry.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../../tables/gates/limits.ts";

const check = "settings";
const BY_NAME = ["extraKnownMarketplaces", "enabledPlugins"];

/** The nearest folder with a `.claude/` or a repository, else `cwd`. A home's `.claude/` does not make a project. */
export function enclosingProject(cwd: Entry, homes: readonly string[], plugin: Entry): Entry {
  const isProject = (folder: Entry) =>
    !homes.includes(folder.path) && (folder.at(".claude").isFolder || (folder !== plugin && folder.at(".git").stat));
  return [...cwd.upwards()].find(isProject) ?? cwd;
}

/** Whether a session in a project gets the plugin's policy. */
export function settingsLine(
  plugin: Entry,
  spec: Spec,
  project: Entry,
  layers: readonly SettingsLayer[],
  session: SessionOptions,
): DoctorLine {
  const policy = jsonOf(plugin.at(POLICY_FILE));
  if (!policy || policy.fault || !isRecord(policy.value)) {
    return { check, status: "fail", message: `${POLICY_FILE} is missing or damaged.`, help: RESTORE };
  }
  const gaps = policyGaps({ ...policy.value, ...enablingInPlace(plugin, spec, project) }, layers, session);
  if (gaps.length === 0) return { check, status: "ok", message: `${POLICY_FILE} is in effect in ${project.path}.` };
  const ignored = [".claude/settings.json", ".claude/settings.local.json"].map((path) => project.at(path))
    .filter((file) => file.isFile && !layers.some((layer) => layer.file === file));
  return {
    check,
    status: "fail",
    message: `${count(gaps.length, "setting")} of ${POLICY_FILE} ${
      gaps.length === 1 ? "is" : "are"
    } not in effect in ${project.path}:`,
    details: gaps,
    help: [
      ...ignored.map(({ path }) => `Repair ${path}: Claude Code ignores all of it, and "muster check" says why.`),
      `Run "muster apply ${shellWord(project.path)} ${
        shellWord(plugin.path)
      }", and remove any value that overrides it.`,
      "For another project, use --project.",
    ].join(" "),
  };
}

function policyGaps(policy: unknown, layers: readonly SettingsLayer[], session: SessionOptions): string[] {
  const gaps: string[] = [];
  const origin = (...path: string[]) =>
    layers.find(({ json }) => valueAt(json.value, ...path) !== undefined)?.file?.path ?? "the shell";

  const [main, actualMain] = [valueAt(policy, "agent"), setting(layers, "agent")];
  if (main !== undefined && actualMain !== main) {
    gaps.push(
      actualMain === undefined
        ? `agent is not set to ${main}`
        : `agent is ${actualMain}, not ${main}, in ${origin("agent")}`,
    );
  }
  for (const [name, wanted] of entriesOf(valueAt(policy, "env"))) {
    const actual = variable(layers, session, name);
    // Any other variable may hold a secret.
    const value = name === DEPTH_VARIABLE || name === CONCURRENCY_VARIABLE ? `is ${actual}, not ${wanted},` : "differs";
    if (actual === undefined) gaps.push(`env lacks ${name}`);
    else if (actual !== String(wanted)) gaps.push(`env.${name} ${value} in ${origin("env", name)}`);
  }
  for (const key of BY_NAME) {
    for (const [name] of entriesOf(valueAt(policy, key))) {
      const actual = setting(layers, key, name);
      if (actual === undefined) gaps.push(`${key} lacks ${name}`);
      else if (actual === false) gaps.push(`${key}.${name} is false in ${origin(key, name)}`);
    }
  }
  const others = Object.fromEntries(entriesOf(policy).filter(([key]) => !["agent", "env", ...BY_NAME].includes(key)));
  const items = new Set(layers.flatMap(({ json }) => settingsOf(json.value)).map(slotOf));
  const lacking = settingsOf(others).flatMap(({ path, value }) => {
    if (isItem({ path })) {
      const item = textAt(value) ?? JSON.stringify(value);
      return items.has(slotOf({ path, value })) ? [] : [`${path.slice(0, -1).join(".")} lacks ${item}`];
    }
    const keys = path.map(String);
    const actual = setting(layers, ...keys);
    if (sameData(actual, value)) return [];
    return [`${keys.join(".")} ${actual === undefined ? "is not set" : `differs in ${origin(...keys)}`}`];
  });
  return [...lacking, ...gaps];
}
