import { code } from "../../../base/text.ts";
import { itemsOf, valueAt } from "../../../base/values.ts";
import * as gates from "../../../tables/gates/models.ts";
import type { Release } from "../../../tables/releases/release.ts";
import type { Agent } from "../../agents/agent.ts";
import { closedGate, MODEL_FAMILIES } from "../../agents/fields.ts";
import { FORK } from "../../agents/fork.ts";
import { fieldText, mainAgentOf, type Reasoned, type RunMode, type Surroundings, variableIn } from "./context.ts";

const { MODEL_VARIABLE } = gates;

/** An alias or id; `null` for the session's own model. */
export type ModelChoice = Reasoned<string | null>;

/** The model that an agent runs on. `call` is the model that its spawn names, if any. */
export function effectiveModel(
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
  call?: string,
): ModelChoice {
  if (mode === "main") {
    const own = ownModel(agent, release);
    return own.value === null ? own : { ...own, reason: `${own.reason}, unless --model names another` };
  }
  if (agent === FORK) {
    const main = mainAgentOf(session);
    const doubt = variableIn(session, MODEL_VARIABLE) ? `; older releases give it ${MODEL_VARIABLE} instead` : "";
    const reason = `a fork runs on the main conversation's model${doubt}`;
    return { value: main ? ownModel(main, release).value : null, reason };
  }
  return withinAllowed(askedFor(agent, session, release, call), session, release);
}

function askedFor(agent: Agent, session: Surroundings, release: Release, call?: string): ModelChoice {
  const variable = fromVariable(session, release);
  if (variable && release.read(gates.modelVariableWins)) {
    return { ...variable, reason: `${variable.reason}, and overrides both the Agent call and the frontmatter` };
  }
  if (call !== undefined && release.read(gates.perCallModel)) return { value: call, reason: "the Agent call names it" };
  const own = ownModel(agent, release);
  if (!variable) return own;
  const chooses = agent.scope === "builtin" ? own.value !== null || agent.id === "Explore" : fieldText(agent, "model");
  return chooses ? { ...own, reason: `${own.reason}, which overrides ${MODEL_VARIABLE}` } : variable;
}

function fromVariable(session: Surroundings, release: Release): ModelChoice | undefined {
  const value = variableIn(session, MODEL_VARIABLE);
  if (value !== "inherit") return value === undefined ? undefined : { value, reason: `${MODEL_VARIABLE} names it` };
  switch (release.read(gates.modelVariableInherit)) {
    case "sent":
      return { value, reason: `${MODEL_VARIABLE} is sent to the API as a model's name` };
    case "main":
      return { value: null, reason: `${MODEL_VARIABLE} is \`inherit\`` };
    case "unset":
      return undefined;
  }
}

function ownModel(agent: Agent, release: Release): ModelChoice {
  if (agent.scope === "builtin") return builtinModel(agent.id, release);
  const written = fieldText(agent, "model");
  if (written === undefined) return { value: null, reason: "it has no `model` field" };
  if (closedGate(agent, "model", release)) {
    return { value: null, reason: `the release ignores ${code(written)}: it takes only a lower-case alias here` };
  }
  const lower = written.toLowerCase();
  if (lower === "inherit") return { value: null, reason: "its `model` is `inherit`" };
  return { value: MODEL_FAMILIES.includes(lower) ? lower : written, reason: "its `model` field names it" };
}

function builtinModel(id: string, release: Release): ModelChoice {
  if (id === "Explore") {
    return release.read(gates.exploreInheritsModel)
      ? { value: null, reason: "Explore inherits it, up to Opus on the Claude API" }
      : { value: "haiku", reason: "the built-in Explore uses it" };
  }
  return { value: id === "statusline-setup" ? "sonnet" : null, reason: "as documented for this built-in agent" };
}

// Which model an alias stands for depends on the account, so only a whole family can be ruled out for certain.
function withinAllowed(choice: ModelChoice, session: Surroundings, release: Release): ModelChoice {
  const { value, reason } = choice;
  const layers = session.settings.filter(({ json }) => Array.isArray(valueAt(json.value, "availableModels")));
  if (value === null || layers.length === 0 || !release.read(gates.availableModelsBindAgents)) return choice;
  const allowed = (layers[0].layer === "managed" ? [layers[0]] : layers)
    .flatMap(({ json }) => itemsOf(valueAt(json.value, "availableModels"))).filter((name) => typeof name === "string");
  if (allowed.some((name) => value.includes(name))) return choice;
  if (MODEL_FAMILIES.includes(value) && allowed.some((name) => name.includes(value))) {
    return { value, reason: `${reason}; \`availableModels\` narrows it to the newest allowed model of that family` };
  }
  return { value: null, reason: `\`availableModels\` does not allow ${code(value)}` };
}
