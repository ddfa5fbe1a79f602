import { AGENT_FIELDS, AGENT_KEYS, gateOf } from "../../../model/agents/fields.ts";
import { skillHooksGate } from "../../../model/hooks/frontmatter_hooks.ts";
import { FORCE, KEEP } from "../../../model/output_styles/styles.ts";
import { BOOLEAN_KEYS, SKILL_KEYS, SKILL_VALUES, whyIgnored } from "../../../model/skills/fields.ts";
import { forkOf } from "../../../model/skills/fork.ts";
import type { SkillSource } from "../../../model/skills/skill.ts";
import { rulesLoad } from "../../../tables/gates/instructions.ts";
import { pluginStyleKeepsCoding } from "../../../tables/gates/output_styles.ts";
import { newestOf } from "../../../tables/releases/target.ts";
import type { Context } from "../context.ts";
import { AGENT_MEANINGS, RULE_MEANINGS, SKILL_MEANINGS, STYLE_MEANINGS } from "../meanings/frontmatter.ts";
import { AGENT_IDS, OWN_AGENT } from "../names/agents.ts";
import { modelSlot } from "../names/models.ts";
import { SERVER_IDS } from "../names/servers.ts";
import { OWN_SKILL, PRELOADED_SKILLS } from "../names/skills.ts";
import { agentToolList, toolList } from "../names/tools.ts";
import {
  type Names,
  objectOf,
  one,
  oneOf,
  several,
  since,
  type Slot,
  type SlotOf,
  SWITCH,
  type Term,
} from "../terms.ts";
import { HOOKS } from "./hooks.ts";
import { MCP_SERVERS } from "./servers.ts";

const TOOLS: Slot = { read: toolList };

function naming(names: Names): Slot {
  return { read: (text, context) => one(names)(text, context).map((mention) => ({ ...mention, defines: true })) };
}

const IN_AGENTS: Readonly<Record<string, Slot>> = {
  name: naming(OWN_AGENT),
  tools: { read: agentToolList },
  disallowedTools: TOOLS,
  skills: { read: several(PRELOADED_SKILLS) },
  hooks: HOOKS,
  mcpServers: { item: { ...MCP_SERVERS, read: one(SERVER_IDS) } },
};

/** An agent's frontmatter. */
export function agentSlot({ plugin, config, file }: Context): Slot {
  const scope = plugin ? "plugin" : config?.scope ?? "project";
  const hasWith = (key: string, value: string): Term["has"] =>
    since(gateOf({ scope, file, fields: new Map([[key, value]]) }, key));
  return objectOf(AGENT_KEYS, "sub-agents", AGENT_MEANINGS, (key) => {
    const { values = [], inPlugin, inMain, needsTrust } = AGENT_FIELDS.get(key)!;
    const inert = plugin && inPlugin === false ? "no release reads it in a plugin's agent" : undefined;
    const valueTerm = (value: string): Partial<Term> => ({ has: hasWith(key, value), inert });
    const choices = key === "model"
      ? modelSlot(values, valueTerm)
      : values.includes("true")
      ? SWITCH
      : oneOf(values, `A value of \`${key}\`.`, (value) => ({ page: "sub-agents", ...valueTerm(value) }));
    return {
      inert,
      has: hasWith(key, values[0]),
      gates: plugin ? [] : [inMain ?? [], needsTrust ?? []].flat(),
      slot: IN_AGENTS[key] ?? (values.length > 0 ? choices : undefined),
    };
  });
}

const IN_SKILLS: Readonly<Record<string, Slot>> = {
  "name": naming(OWN_SKILL),
  "allowed-tools": TOOLS,
  "disallowed-tools": TOOLS,
  "model": modelSlot(AGENT_FIELDS.get("model")!.values),
  "agent": { read: one(AGENT_IDS) },
  "hooks": HOOKS,
  ...Object.fromEntries([...BOOLEAN_KEYS, "background"].map((key) => [key, SWITCH])),
  ...Object.fromEntries(
    Object.entries(SKILL_VALUES).map((
      [key, values],
    ) => [key, oneOf(values, `A value of \`${key}\`.`, () => ({ page: "skills" }))]),
  ),
};

/** The frontmatter of a skill or command. */
export function skillSlot({ kind, plugin, file, target }: Context): SlotOf {
  // The file may not parse, so the model is asked about a skill that has only these fields.
  const skillWith = (context: string | undefined): SkillSource => ({
    kind: kind === "command" ? kind : "skill",
    scope: plugin ? "plugin" : "project",
    file,
    plugin,
    content: { text: "", extent: { start: 0, end: 0 } },
    overrides: new Map([["context", context]]),
  });
  return (valueOf) =>
    objectOf(SKILL_KEYS, "skills", SKILL_MEANINGS, (key) => {
      const skill = skillWith(valueOf("context"));
      const ignored = whyIgnored(skill, key, newestOf(target));
      return {
        slot: IN_SKILLS[key],
        inert: ignored?.worksWith ? undefined : ignored?.reason,
        has(release) {
          if (key === "hooks") return release.read(skillHooksGate(skill));
          if (key === "context" || key === "agent") return forkOf(skillWith("fork"), release).outcome === "forked";
          return !whyIgnored(skill, key, release);
        },
      };
    });
}

/** An output style's frontmatter. */
export function styleSlot({ plugin }: Context): Slot {
  return objectOf(["name", "description", KEEP, FORCE], "output-styles", STYLE_MEANINGS, (key) => ({
    slot: key === KEEP || key === FORCE ? SWITCH : undefined,
    has: since(key === KEEP && plugin ? pluginStyleKeepsCoding : undefined),
    inert: key === FORCE && !plugin ? "it counts only in a plugin" : undefined,
  }));
}

/** The frontmatter of a file in `.claude/rules/`. */
export const RULE: Slot = objectOf(["paths"], "memory", RULE_MEANINGS, () => ({ has: since(rulesLoad) }));
