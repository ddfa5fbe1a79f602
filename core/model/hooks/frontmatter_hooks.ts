import { once } from "../../base/once.ts";
import type { Entry } from "../../source/entry.ts";
import { frontmatterLocator } from "../../syntax/frontmatter_extent.ts";
import { parseJson } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import { pluginCommandHooks, pluginSkillHooks, skillHooks } from "../../tables/gates/hook_handlers.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import { skillField, type SkillSource } from "../skills/skill.ts";
import type { HookFile, HookText } from "./hook_file.ts";

const locatorOf = once((file: Entry) => frontmatterLocator(file.text ?? ""));

/** The hooks in an agent's definition. Whether a release honours that field is the agent's matter. */
export function agentHookText({ fields, file }: Agent): HookText | undefined {
  const hooks = fields.get("hooks");
  return hooks ? frontmatterText(hooks, file) : undefined;
}

/** The hooks in the frontmatter of a skill or command. */
export function skillHookText(skill: SkillSource, release: Release): HookFile | undefined {
  const { file, plugin } = skill;
  const hooks = skillField(skill, "hooks", release);
  return hooks ? { ...frontmatterText(hooks, file), file, plugin, needs: skillHooksGate(skill) } : undefined;
}

/** Whether a release reads hooks in the frontmatter of this kind of skill or command. */
export function skillHooksGate({ plugin, kind }: Pick<SkillSource, "plugin" | "kind">): Gate<boolean> {
  return !plugin ? skillHooks : kind === "skill" ? pluginSkillHooks : pluginCommandHooks;
}

// As JSON, with the positions of the YAML, frontmatter goes through the same loader as every other file.
function frontmatterText(hooks: unknown, file: Entry | undefined): HookText {
  const json = parseJson(JSON.stringify({ hooks }));
  const locate = file && locatorOf(file);
  return {
    file,
    inFrontmatter: true,
    json: locate
      ? { ...json, valueExtent: (path) => locate(path, "value"), keyExtent: (path) => locate(path, "key") }
      : json,
  };
}
