import { sameData } from "../../base/same_data.ts";
import { shellWord } from "../../base/shell_word.ts";
import { count } from "../../base/text.ts";
import { isRecord, textAt, valueAt } from "../../base/values.ts";
import { isItem, type Setting, slotOf } from "../../generate/apply_record.ts";
import { MANAGED_FILE, POLICY_FILE } from "../../generate/derived/policy_files.ts";
import { enablingInPlace, settingsOf } from "../../generate/policy.ts";
import { type DoctorLine, RESTORE } from "../../guard/doctor_line.ts";
import { switchAgainst } from "../../model/hooks/session_hooks.ts";
import { jsonOf } from "../../model/parsed.ts";
import { rulingSettings } from "../../model/permissions/session_rules.ts";
import { RULE_LISTS } from "../../model/permissions/written_rules.ts";
import type { Session } from "../../model/session/session.ts";
import { givenSettings } from "../../model/settings/files.ts";
import { whyIgnored } from "../../model/settings/flaws.ts";
import { setting, type SettingsLayer, variable } from "../../model/settings/settings.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../../tables/gates/limits.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { DoctorSubject } from "./subjects.ts";

const check = "settings";
const RULES_SWITCH = "allowManagedPermissionRulesOnly";

/** Where the strongest value of a key stands. */
export function originOf(layers: readonly SettingsLayer[], ...path: string[]): string {
  return layers.find(({ json }) => valueAt(json.value, ...path) !== undefined)?.file?.path ?? "the shell";
}

/** Whether a session in a project gets the plugin's policy. */
export function settingsLine(subject: DoctorSubject, session: Session, release: Release): DoctorLine {
  const { name, files, isManaged } = subject;
  const { cwd: project, settings: layers } = session;
  const policyFile = isManaged ? MANAGED_FILE : POLICY_FILE;
  let wanted = subject.applied;
  if (files) {
    const policy = jsonOf(files.folder.at(policyFile));
    if (!policy || policy.fault || !isRecord(policy.value)) {
      return { check, status: "fail", message: `${policyFile} is missing or damaged.`, help: RESTORE };
    }
    wanted = settingsOf({ ...policy.value, ...!isManaged && enablingInPlace(files.folder, files.spec, project) });
  }
  const what = files ? policyFile : `the policy that was applied for ${name}`;
  const gaps = policyGaps(wanted, session);
  if (gaps.length === 0) {
    return { check, status: "ok", message: `${files ? what : `T${what.slice(1)}`} is in effect in ${project.path}.` };
  }
  const ignored = givenSettings(project, session.options, release).flatMap((given) => {
    const [flaw] = whyIgnored(given, release);
    return flaw ? [`Repair ${given.file?.path}: Claude Code ignores all of it, because ${flaw.reason}.`] : [];
  });
  const plugin = files ? shellWord(files.folder.path) : "PLUGIN";
  const areRulesOff = rulingSettings(layers) !== layers && gaps.some(({ of }) => isRule(of));
  const others = gaps.filter(({ of }) => !areRulesOff || !isRule(of));
  return {
    check,
    status: "fail",
    message: `${count(gaps.length, "setting")} of ${what} ${
      gaps.length === 1 ? "is" : "are"
    } not in effect in ${project.path}:`,
    details: [
      ...areRulesOff
        ? [
          `${RULES_SWITCH} in ${originOf(layers, RULES_SWITCH)} turns off the rules of all other settings, ` +
          `and managed settings lack ${gaps.length - others.length} of the policy's`,
        ]
        : [],
      ...others.map(({ text }) => text),
    ],
    help: [
      ...ignored,
      ...areRulesOff || isManaged ? [`An administrator must run "muster apply --scope managed ${plugin}".`] : [],
      ...others.length > 0 && !isManaged
        ? [`Run "muster apply ${shellWord(project.path)} ${plugin}", and remove any value that overrides it.`]
        : [],
      "For another project, use --project.",
    ].join(" "),
  };
}

function isRule({ path }: Setting): boolean {
  return path[0] === "permissions" && RULE_LISTS.some((list) => list === path[1]);
}

function policyGaps(
  wanted: readonly Setting[],
  { settings: layers, options }: Session,
): { of: Setting; text: string }[] {
  const itemsIn = (some: readonly SettingsLayer[]): Set<string> =>
    new Set(some.flatMap(({ json }) => settingsOf(json.value)).map(slotOf));
  const [items, rules] = [itemsIn(layers), itemsIn(rulingSettings(layers))];
  const hooks = itemsIn(layers.filter(({ layer }) => !switchAgainst(layer, layers)));

  function gapOf(each: Setting): string | undefined {
    const { path, value } = each;
    if (isItem(each)) {
      const [list, slot] = [path.slice(0, -1).join("."), slotOf(each)];
      if ((isRule(each) ? rules : path[0] === "hooks" ? hooks : items).has(slot)) return undefined;
      return items.has(slot) ? `${list} is turned off` : `${list} lacks ${textAt(value) ?? JSON.stringify(value)}`;
    }
    const keys = path.map(String);
    const [key, name] = keys;
    const actual = key === "env" ? variable(layers, options, name) : setting(layers, ...keys);
    const where = `in ${originOf(layers, ...keys)}`;
    if (sameData(actual, key === "env" ? String(value) : value)) return undefined;
    if (key === "agent") {
      return actual === undefined ? `agent is not set to ${value}` : `agent is ${actual}, not ${value}, ${where}`;
    }
    if (actual === undefined) {
      return ["env", "extraKnownMarketplaces", "enabledPlugins"].includes(key)
        ? `${key} lacks ${name}`
        : `${keys.join(".")} is not set`;
    }
    // Any other variable may hold a secret.
    if (key === "env" && [DEPTH_VARIABLE, CONCURRENCY_VARIABLE].includes(name)) {
      return `env.${name} is ${actual}, not ${value}, ${where}`;
    }
    if (key === "enabledPlugins" && actual === false) return `${key}.${name} is false ${where}`;
    if (key === "extraKnownMarketplaces") {
      // A mirror or a local clone serves as well, unless it loses the pin.
      const ref = textAt(value, "source", "ref");
      return ref === undefined || ref === textAt(actual, "source", "ref")
        ? undefined
        : `${key}.${name} is not pinned to ${ref} ${where}`;
    }
    return `${keys.join(".")} differs ${where}`;
  }

  const distinct = new Map(wanted.map((each) => [slotOf(each), each]));
  return [...distinct.values()].flatMap((of) => {
    const text = gapOf(of);
    return text === undefined ? [] : [{ of, text }];
  });
}
