import { code } from "../../base/text.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { mainAgentFromPlugin, mainAgentToolsLimit } from "../../tables/gates/main_agent.ts";
import { spawnListEntries, spawnListSyntax } from "../../tables/gates/tools.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { SettingsScope } from "../../tables/settings_keys.ts";
import { toolOf } from "../../tables/tools.ts";
import { type Agent, declaredTools } from "../agents/agent.ts";
import { idsMeantBy } from "../agents/lookup.ts";
import type { Reasoned, Surroundings } from "../session/effective/context.ts";
import { ruleFlaw } from "./rule_flaws.ts";
import { listedRules, rulingSettings } from "./session_rules.ts";

/** A deny rule that bears on an agent, or looks as if it did. */
export interface DenyVerdict {
  /** The rule as the settings spell it. */
  readonly rule: string;
  /** Which settings contain it. */
  readonly layer: SettingsScope;
  /** Whether it really stops the agent on these releases. */
  readonly blocks: boolean;
  /** Why it does or does not, as a clause. */
  readonly reason: string;
}

/** The rules that stop an agent from being spawned, and those that seem meant to and do not. */
export function effectiveDenyRules(agent: Agent, session: Surroundings, release: Release): DenyVerdict[] {
  return listedRules(rulingSettings(session.settings), "deny").filter(isAgentRule).flatMap((rule) => {
    const verdict = (blocks: boolean, reason: string): DenyVerdict[] => [
      { rule: rule.text, layer: rule.from.layer, blocks, reason },
    ];
    const { specifier = "*" } = rule;
    if (specifier === "*" || specifier === agent.id) {
      const flaw = ruleFlaw(rule, release);
      if (flaw) return verdict(false, flaw.reason);
      return verdict(true, specifier === "*" ? "it removes the Agent tool" : "it names the agent's full id");
    }
    if (specifier.endsWith("*") && agent.id.startsWith(specifier.slice(0, -1))) {
      return verdict(false, "`*` is not a wildcard in an agent's name");
    }
    const namesAnother = session.agents.some(({ id }) => id === specifier);
    return !namesAnother && idsMeantBy(specifier, [agent.id]).length > 0
      ? verdict(false, "a rule must have the full id, in the same case")
      : [];
  });
}

/** The tools that the session's deny rules take away whole, each with its reason. */
export function deniedTools(session: Surroundings, release: Release): Reasoned<string>[] {
  return listedRules(rulingSettings(session.settings), "deny").filter((rule) =>
    (rule.specifier ?? "*") === "*" && !ruleFlaw(rule, release)
  ).map((rule) => ({
    value: toolOf(rule.tool),
    reason: `${rule.from.layer} settings deny ${code(rule.text)}`,
  }));
}

/** Whether a release lets this agent be the main one. */
export function canBeMain(agent: Agent, release: Release): boolean {
  return agent.scope !== "plugin" || release.read(mainAgentFromPlugin);
}

/** The ids that an agent may spawn as the main agent, or `undefined` when its `tools` do not limit that. */
export function spawnList(agent: Agent, release: Release): string[] | undefined {
  const entries = declaredTools(agent)?.filter((entry) => toolOf(entry) === "Agent");
  if (!entries || !release.read(mainAgentToolsLimit)) return undefined;
  const lists = entries.map((entry) => parsePermissionRule(entry)?.specifier);
  if (lists.includes(undefined)) return undefined;
  const lastOnly = lists.length > 1 && !release.read(spawnListEntries);
  return lists.slice(lastOnly ? -1 : 0).flatMap((list) => list!.split(",")).map((id) => id.trim());
}

/** Why a main agent whose `tools` name agent types can spawn none of them, on a release that is too old for that. */
export function whySpawnListFails(agent: Agent, release: Release): string | undefined {
  if (!spawnList(agent, release)?.length || release.read(spawnListSyntax)) return undefined;
  return "the release drops an entry of the main agent's `tools` that names agent types";
}

/** Whether the main conversation can spawn an agent. */
export function effectiveSpawnability(agent: Agent, session: Surroundings, release: Release): Reasoned<boolean> {
  const denial = effectiveDenyRules(agent, session, release).find(({ blocks }) => blocks);
  if (denial) return { value: false, reason: `${denial.layer} settings deny ${code(denial.rule)}` };
  const main = session.agents.find(({ id }) => id === session.main?.id);
  const tooNew = main && whySpawnListFails(main, release);
  if (tooNew) return { value: false, reason: tooNew };
  if (main && spawnList(main, release)?.includes(agent.id) === false) {
    return { value: false, reason: `the \`tools\` of the main agent ${code(main.id)} do not list its full id` };
  }
  return { value: true, reason: "no deny rule stops it" };
}
