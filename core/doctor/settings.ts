import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../gates/limits.ts";
import { type DoctorLine, RESTORE } from "../guard/doctor_line.ts";
import type { Release } from "../releases/release.ts";
import { shellWord } from "../report/shell.ts";
import { count } from "../report/text.ts";
import type { SessionOptions } from "../resolve/session_options.ts";
import { jsonOf, setting, type SettingsLayer, settingsLayers, variable } from "../resolve/settings.ts";
import type { Entry } from "../source/entry.ts";
import { entriesOf, isRecord, itemsOf, valueAt } from "../values.ts";

const check = "settings";
const POLICY = "settings/project.json";

/** The nearest folder with a `.claude/` or a repository, else `cwd`. A home's `.claude/` does not make a project. */
export function enclosingProject(cwd: Entry, homes: readonly string[], plugin: Entry): Entry {
  const isProject = (folder: Entry) =>
    !homes.includes(folder.path) && (folder.at(".claude").isFolder || (folder !== plugin && folder.at(".git").stat));
  return [...cwd.upwards()].find(isProject) ?? cwd;
}

/** Whether a session in a project gets the plugin's policy. */
export function settingsLine(plugin: Entry, project: Entry, session: SessionOptions, release: Release): DoctorLine {
  const policy = jsonOf(plugin.at(POLICY));
  if (!policy || policy.fault || !isRecord(policy.value)) {
    return { check, status: "fail", message: `${POLICY} is missing or damaged.`, help: RESTORE };
  }
  const layers = settingsLayers(project, session, release);
  const gaps = policyGaps(policy.value, layers, session);
  if (gaps.length === 0) return { check, status: "ok", message: `${POLICY} holds in ${project.path}.` };
  const ignored = [".claude/settings.json", ".claude/settings.local.json"].map((path) => project.at(path))
    .filter((file) => file.isFile && !layers.some((layer) => layer.file === file));
  return {
    check,
    status: "fail",
    message: `${count(gaps.length, "setting")} of ${POLICY} ${
      gaps.length === 1 ? "does" : "do"
    } not hold in ${project.path}:`,
    details: gaps,
    help: [
      ...ignored.map(({ path }) => `Repair ${path}: it cannot be read as JSON, so all of it is ignored.`),
      `Run "muster apply ${shellWord(project.path)} ${
        shellWord(plugin.path)
      }", and remove any value that overrides it.`,
      "For another project, use --project.",
    ].join(" "),
  };
}

function policyGaps(policy: unknown, layers: readonly SettingsLayer[], session: SessionOptions): string[] {
  const denied = new Set(layers.flatMap(({ json }) => itemsOf(valueAt(json.value, "permissions", "deny"))));
  const gaps = itemsOf(valueAt(policy, "permissions", "deny")).filter((rule) => !denied.has(rule))
    .map((rule) => `permissions.deny lacks ${rule}`);
  const origin = (...path: string[]) =>
    layers.find(({ json }) => valueAt(json.value, ...path) !== undefined)?.file?.path ?? "the shell";

  for (const [name, wanted] of entriesOf(valueAt(policy, "env"))) {
    const actual = variable(layers, session, name);
    // Any other variable may hold a secret.
    const value = name === DEPTH_VARIABLE || name === CONCURRENCY_VARIABLE ? `is ${actual}, not ${wanted},` : "differs";
    if (actual === undefined) gaps.push(`env lacks ${name}`);
    else if (actual !== String(wanted)) gaps.push(`env.${name} ${value} in ${origin("env", name)}`);
  }
  for (const key of ["extraKnownMarketplaces", "enabledPlugins"]) {
    for (const [name] of entriesOf(valueAt(policy, key))) {
      const actual = setting(layers, key, name);
      if (actual === undefined) gaps.push(`${key} lacks ${name}`);
      else if (actual === false) gaps.push(`${key}.${name} is false in ${origin(key, name)}`);
    }
  }
  return gaps;
}
