import { TESTS_SHAPE } from "../../../generate/spec/policy_tests.ts";
import { SPEC_SHAPE } from "../../../generate/spec/schema.ts";
import type { Shape } from "../../../generate/spec/shape.ts";
import { MAIN_CONVERSATION } from "../../../guard/servers.ts";
import { RULES } from "../../../lint/rules/mod.ts";
import { AGENT_IDS, AGENT_TAILS, agentGlob, SUBAGENT_TYPES } from "../names/agents.ts";
import { FILES_BESIDE } from "../names/files.ts";
import { permissionRule } from "../names/tools.ts";
import { either, fixed, one, oneOf, type Reader, type Slot, type SlotOf, SWITCH } from "../terms.ts";
import { HOOKS } from "./hooks.ts";
import { MANIFEST } from "./manifests.ts";
import { MCP_SERVERS, mcpServer } from "./servers.ts";
import { settingsSlot } from "./settings.ts";

/** The slot for a shape. `special` has those of the keys, at any depth, whose values a shape does not describe. */
function slotOf(shape: Shape, special: Readonly<Record<string, SlotOf>>, key = ""): Slot {
  const { type, items, properties, additionalProperties } = shape;
  if (shape.enum) return oneOf(shape.enum, key ? `A value of \`${key}\`.` : "A level of a rule.");
  if (type === "boolean") return SWITCH;
  return {
    item: items && slotOf(items, special, key),
    member: additionalProperties ? slotOf(additionalProperties, special) : undefined,
    keys: properties && fixed(
      Object.entries(properties).map(([name, own]) => ({
        name,
        kind: "key",
        what: own.description ?? `A key of \`${key}\`.`,
        slot: special[name] ?? slotOf(own, special, name),
      })),
    ),
  };
}

function ruleLists(read: Reader): Record<string, Slot> {
  return { deny: { item: { read } }, ask: { item: { read } }, allow: { item: { read } } };
}

const SPEC_RULE = permissionRule(agentGlob);
const { mcp, rules } = SPEC_SHAPE.properties!;

const MAIN = fixed([{ name: MAIN_CONVERSATION, kind: "value", what: "The main conversation." }]);
const CALLERS = slotOf(mcp.additionalProperties as Shape, {
  agents: {
    item: {
      read: (text, context) =>
        agentGlob(text, context).map((mention) => ({ ...mention, names: either(mention.names, MAIN) })),
    },
  },
});

const LEVELS: Slot = {
  ...slotOf(rules, {}),
  keys: fixed(RULES.map(({ id, summary }) => ({ name: id, kind: "value", what: summary }))),
};

/** A `muster.yaml`. */
export const SPEC: Slot = slotOf(SPEC_SHAPE, {
  ...ruleLists(SPEC_RULE),
  main: { read: one(AGENT_IDS) },
  settings: settingsSlot("project", SPEC_RULE),
  managed: settingsSlot("managed", SPEC_RULE),
  mcp: { ...MCP_SERVERS, member: (valueOf) => ({ keys: either(mcpServer(valueOf).keys!, CALLERS.keys!) }) },
  hooks: HOOKS,
  manifest: MANIFEST,
  rules: LEVELS,
  overrides: { keys: FILES_BESIDE, member: LEVELS },
  ignore: { item: { read: one(FILES_BESIDE) } },
});

/** A `muster.test.yaml`. */
export const TESTS: Slot = slotOf(TESTS_SHAPE, {
  ...ruleLists(permissionRule(one(SUBAGENT_TYPES))),
  as: { read: one(AGENT_TAILS) },
});
