import { once } from "../../../base/once.ts";
import { groupBy } from "../../../base/values.ts";
import type { ToolCall } from "../../../model/permissions/call.ts";
import { type CallDecision, decideCall, grantsCommands } from "../../../model/permissions/decide.ts";
import { mayMatchCommand } from "../../../model/permissions/policy.ts";
import { mayBeReadOnly } from "../../../model/permissions/read_only.ts";
import { ruleFlaw } from "../../../model/permissions/rule_flaws.ts";
import { rulingSettings } from "../../../model/permissions/session_rules.ts";
import { type WrittenRule, writtenRules } from "../../../model/permissions/written_rules.ts";
import { resolveSession, type Session } from "../../../model/session/session.ts";
import { DROP_IN_FOLDER, type SettingsFile, type SettingsLayer } from "../../../model/settings/files.ts";
import { readSettings } from "../../../model/settings/settings.ts";
import { Entry } from "../../../source/entry.ts";
import { memorySource } from "../../../source/memory.ts";
import { parseJson } from "../../../syntax/json.ts";
import { perRelease, Release } from "../../../tables/releases/release.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** The settings files of one project, plugin, user or managed folder, strongest first. */
export type PolicyFiles = readonly SettingsFile[];

/** A permission rule, with the files that a session reads together with its own. */
export interface PolicyRule extends WrittenRule {
  readonly from: SettingsFile;
  readonly policy: PolicyFiles;
}

/** A settings file and its permission rules. */
export interface PolicyFile {
  readonly file: Entry;
  readonly rules: readonly PolicyRule[];
}

/** The subjects of the rules that check a permission rule among the others. */
export function policyFiles({ settingsFiles }: Workspace): PolicyFile[] {
  return policiesAmong(settingsFiles).flatMap(filesOf);
}

/** Every permission rule of a policy. */
export function rulesOf(policy: PolicyFiles): PolicyRule[] {
  return filesOf(policy).flatMap(({ rules }) => rules);
}

const policiesAmong = once((files: readonly SettingsFile[]): PolicyFiles[] => {
  const folderOf = ({ parent }: Entry): Entry | undefined => parent!.name === DROP_IN_FOLDER ? parent!.parent : parent;
  return [...groupBy(files.toReversed(), ({ file }) => folderOf(file)).values()];
});

const filesOf = once((policy: PolicyFiles): PolicyFile[] =>
  policy.map((from) => ({ file: from.file, rules: writtenRules(from.json).map((rule) => ({ ...rule, from, policy })) }))
);

/** Whether a release reads a rule. */
export function isInEffect(rule: PolicyRule, release: Release): boolean {
  return !ruleFlaw(rule, release) &&
    rulingFiles(rule.policy, release).some(({ file, json }) => file === rule.from.file && listsIn(json).has(rule.list));
}

const listsIn = once((json: SettingsLayer["json"]) => new Set(writtenRules(json).map(({ list }) => list)));
const readFiles = perRelease((policy: PolicyFiles, release) => readSettings(policy, release));
const rulingFiles = perRelease((policy: PolicyFiles, release) => rulingSettings(readFiles(policy, release)));

/** What a policy's files together make of a call, in the mode that they set. */
export function decideIn(policy: PolicyFiles, call: ToolCall, release: Release): CallDecision {
  return decideCall(call, sessionWith(readFiles(policy, release)), {}, release);
}

/** Whether a policy could let a command that starts with these words run with no prompt. */
export function couldAllow(policy: PolicyFiles, start: string, release: Release): boolean {
  return mayBeReadOnly(start) || hasGrants(policy, release);
}

const hasGrants = perRelease((policy: PolicyFiles, release) => grantsCommands(readFiles(policy, release)));

/** Whether a rule, with no other beside it, is the one that decides a call. */
export function decidesAlone(rule: PolicyRule, call: ToolCall, release: Release): boolean {
  if (rule.tool === "Bash" && call.tool === "Bash" && !mayMatchCommand(rule, call.argument!)) return false;
  return decideCall(call, sessionWith(alone(rule)), {}, release).rule !== undefined;
}

const alone = once(({ from, list, text }: PolicyRule): SettingsLayer[] => [
  { ...from, json: parseJson(JSON.stringify({ permissions: { [list]: [text] } })) },
]);

let empty: Session | undefined;

/** A session in an empty project, so that only the settings decide. */
const sessionWith = once((settings: readonly SettingsLayer[]): Session => {
  empty ??= resolveSession(Entry.open(memorySource({})), { cwd: "/project" }, new Release(0));
  return { ...empty, agents: [], settings };
});

/** A call of Bash. */
export function bashCall(command: string): ToolCall {
  return { text: `Bash(${command})`, tool: "Bash", argument: command };
}
