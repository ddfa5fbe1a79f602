import { code } from "../../base/text.ts";
import { groupBy, valueAt } from "../../base/values.ts";
import type { Setting } from "../../generate/apply_record.ts";
import { type Agent, declaredTools } from "../../model/agents/agent.ts";
import { disallowedEntries, offers } from "../../model/agents/fields.ts";
import { deniedTools, effectiveDenyRules, spawnList } from "../../model/permissions/deny_rules.ts";
import { whyNoShell } from "../../model/session/effective/shells.ts";
import { resolveSession } from "../../model/session/session.ts";
import { pluginAt } from "../../model/plugins/plugin.ts";
import type { Entry } from "../../source/entry.ts";
import { defaultDepth, DEPTH_VARIABLE, depthVariable } from "../../tables/gates/limits.ts";
import { joinPasses } from "../../tables/releases/by_platform.ts";
import { machinesOf, type Where } from "../../tables/releases/platforms.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes, type ReleaseRange } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { toolOf } from "../../tables/tools.ts";
import { SettingsText } from "./settings_text.ts";
import { guardStopsNesting } from "../../workspace/agents.ts";

/** One way in which a policy stops one of a project's agents. */
export interface StoppedAgent extends Where {
  /** The agent's name in the project. */
  readonly id: string;
  /** The agent's Markdown file. */
  readonly file: string;
  /** A clause that follows the id, such as `cannot be spawned: …`. */
  readonly effect: string;
  /** The releases on which it is stopped in this way. */
  readonly releases: readonly ReleaseRange[];
}

/** The project's own agents that a plugin's policy keeps from running, from using a tool or from delegating. */
export function stoppedAgents(
  project: Entry,
  plugin: Entry,
  settings: readonly Setting[],
  target: Target,
): StoppedAgent[] {
  if (!project.at(".claude/agents").isFolder) return [];
  const file = new SettingsText("{}", []);
  file.set(settings);
  const policy: unknown = JSON.parse(file.text);
  const found = [...passes(target, (release) => [...stopped(project, plugin, policy, release)])]
    .flatMap(({ value, ...pass }) => value.map(([agent, effect]) => ({ agent, effect, ...pass })));
  return [...groupBy(found, ({ agent, effect }) => `${agent.id}\n${effect}`).values()].flatMap((group) => {
    const [{ agent, effect }] = group;
    return joinPasses(group, machinesOf(target.platforms)).map((occurrence) => ({
      id: agent.id,
      file: agent.file!.path,
      effect,
      ...occurrence,
    }));
  });
}

function* stopped(project: Entry, plugin: Entry, policy: unknown, release: Release): Generator<[Agent, string]> {
  const whole = resolveSession(project, { pluginDirs: [plugin.path], settings: JSON.stringify(policy) }, release);
  // What the project denies by itself is not news.
  const session = { ...whole, settings: whole.settings.filter(({ layer }) => layer === "flag") };
  const main = session.agents.find(({ id }) => id === session.main?.id);
  const allowed = main && main.id === valueAt(policy, "agent") ? spawnList(main, release) : undefined;
  const agents = session.agents.filter((agent) => agent.scope === "project" && agent !== main);
  const depth = Number(valueAt(policy, "env", DEPTH_VARIABLE));
  // At depth 1 the guard enforces the limit in place of the variable.
  const isLowered = (): boolean =>
    release.read(defaultDepth) > depth &&
    (depth === 1 && guardStopsNesting(pluginAt(plugin)) || release.read(depthVariable));

  for (const agent of agents) {
    const denial = effectiveDenyRules(agent, session, release).find(({ blocks }) => blocks);
    if (denial || allowed?.includes(agent.id) === false) {
      const reason = denial ? `${code(denial.rule)} is denied` : `the \`tools\` of ${code(main!.id)} do not list it`;
      yield [agent, `cannot be spawned: ${reason}`];
      continue;
    }
    const tools = declaredTools(agent)?.map(toolOf);
    for (const { value } of deniedTools(session, release)) {
      // A shell that the machine does not have is no loss.
      if (!tools?.includes(value) || whyNoShell(value, whole, release)) continue;
      yield [agent, `loses the tool ${code(value)}, which is denied`];
    }
    const chain = mayDelegate(agent, release) && isLowered() &&
      chainFrom([agent], agents.filter((each) => mayDelegate(each, release)), depth);
    if (!chain) continue;
    const last = chain.length > 1
      ? `starts ${chain.slice(1).map(({ id }) => code(id)).join(", which starts ")}, which then `
      : "";
    yield [agent, `${last}cannot start subagents: limits.depth is ${depth}`];
  }
}

function mayDelegate(agent: Agent, release: Release): boolean {
  return offers(agent, "Agent") && !disallowedEntries(agent, release).map(toolOf).includes("Agent");
}

/** Those of `agents` that each name the next, down to the layer where delegating ends. */
function chainFrom(chain: readonly Agent[], agents: readonly Agent[], depth: number): readonly Agent[] | undefined {
  if (chain.length >= depth) return chain;
  const words = new Set(chain.at(-1)!.file?.text?.split(/[^\p{L}\p{N}_-]+/u));
  for (const next of agents.filter((agent) => words.has(agent.id) && !chain.includes(agent))) {
    const found = chainFrom([...chain, next], agents, depth);
    if (found) return found;
  }
}
