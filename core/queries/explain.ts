import { UsageError } from "../base/errors.ts";
import { displayPath } from "../base/path.ts";
import { code, listed } from "../base/text.ts";
import type { Agent } from "../model/agents/agent.ts";
import { FORK } from "../model/agents/fork.ts";
import { suggestId } from "../model/agents/lookup.ts";
import { frontmatterOf } from "../model/parsed.ts";
import {
  canBeMain,
  type DenyVerdict,
  effectiveDenyRules,
  effectiveSpawnability,
  spawnList,
} from "../model/permissions/deny_rules.ts";
import { effectivePermissionMode } from "../model/permissions/mode.ts";
import type { Scope } from "../model/scope.ts";
import type { Reasoned, RunMode, Surroundings } from "../model/session/effective/context.ts";
import { effectiveFields, type FieldEffect } from "../model/session/effective/fields.ts";
import { forksGoByName, forkSpawnability, subagentWithId } from "../model/session/effective/fork.ts";
import { effectiveGitStatus } from "../model/session/effective/git_status.ts";
import { type EffectiveHook, effectiveHooks } from "../model/session/effective/hooks.ts";
import { effectiveConcurrency, effectiveDepth, effectiveSessionCap } from "../model/session/effective/limits.ts";
import { effectiveModel, type ModelChoice } from "../model/session/effective/model.ts";
import { effectivePlacement } from "../model/session/effective/placement.ts";
import { effectiveTeammate, type Teammate } from "../model/session/effective/teammate.ts";
import { type EffectiveTools, effectiveTools } from "../model/session/effective/tools.ts";
import type { SessionOptions } from "../model/session/options.ts";
import { resolveSession, type Session } from "../model/session/session.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import type { Where } from "../tables/releases/platforms.ts";
import type { Release } from "../tables/releases/release.ts";
import { flattened, type ReleaseRange, spans } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";
import { guardStopsNesting } from "../workspace/agents.ts";
import { withPolicyApplied } from "./applied_policy.ts";

/** What an agent has in one way of running. */
export interface ModeExplanation {
  /** The model that it runs on. */
  readonly model: ModelChoice;
  /** The tools that it can call, and those taken from it. */
  readonly tools: EffectiveTools;
  /** The permission mode that it runs in. */
  readonly permissionMode: Reasoned<string>;
  /** Which fields of its frontmatter take effect. */
  readonly fields: readonly FieldEffect[];
  /** The hooks that fire for it. */
  readonly hooks: readonly EffectiveHook<string>[];
}

/** Where an agent is defined. `file` is `null` for built-in agents and those given by `--agents`. */
export interface Definition {
  /** Where the definition comes from, which decides its precedence. */
  readonly scope: Scope;
  /** The agent's Markdown file. */
  readonly file: string | null;
}

/** The limits of a session in which a plugin's policy has been applied to the project. */
export interface PolicyLimits {
  /** The plugin's `settings/project.json`. */
  readonly file: string;
  /** How deep subagents may then nest. */
  readonly depth: Reasoned<number>;
  /** How many subagents may then run concurrently; `null` for no limit. */
  readonly concurrency: Reasoned<number | null>;
  /** Whether the plugin's guard refuses a subagent's Agent call, with or without the policy. */
  readonly guardStopsNesting: boolean;
}

/** An agent on a run of releases. */
export interface ExplainedAgent extends Definition {
  /** The definitions with the same id that this one overrides. */
  readonly shadows: readonly Definition[];
  /** Files of the same name that give no agent. */
  readonly skipped: readonly string[];
  /** Whether the Agent tool can start it. */
  readonly spawnable: Reasoned<boolean>;
  /** The deny rules that stop it, or look as if they did. */
  readonly denyRules: readonly DenyVerdict[];
  /** Whether it runs in the foreground or the background by default. */
  readonly placement: Reasoned<"foreground" | "background">;
  /** How deep subagents may nest in this session. */
  readonly depth: Reasoned<number>;
  /** How many subagents may run concurrently; `null` for no limit. */
  readonly concurrency: Reasoned<number | null>;
  /** How many subagents one session may start in all; `null` for no limit. */
  readonly sessionCap: Reasoned<number | null>;
  /** The limits once its plugin's policy is applied. `null` unless Muster generated the plugin. */
  readonly withPolicy?: PolicyLimits | null;
  /** Whether it starts with the repository's git status when it runs as a subagent. */
  readonly gitStatus?: Reasoned<boolean>;
  /** What it has as a teammate. `null` unless agent teams are turned on. */
  readonly teammate?: Teammate | null;
  /** What it has as a subagent in the foreground. */
  readonly foreground: ModeExplanation;
  /** What it has as a subagent in the background. */
  readonly background: ModeExplanation;
  /** `null` when the release cannot make it the main agent. `spawns` is `null` when its `tools` set no limit. */
  readonly main: ModeExplanation & { readonly spawns: readonly string[] | null } | null;
}

/** A run of releases with one answer: the agent, or why there is none. */
export type ExplanationSpan =
  & ReleaseRange
  & Where
  & (
    | { readonly agent: ExplainedAgent }
    | { readonly agent: null; readonly skipped: readonly string[] }
  );

/** One agent over a target. `id` differs from `asked` when a unique tail was given. */
export interface Explanation {
  /** The name that the caller gave. */
  readonly asked: string;
  /** The full id of the agent that the name stands for. */
  readonly id: string;
  /** One for each distinct answer, oldest first. */
  readonly spans: readonly ExplanationSpan[];
}

/**
 * What an agent ends up with, and why. Throws a `UsageError` when no release of the target loads it.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../mod.ts";
 *
 * const source = memorySource({ "kit/agents/a.md": "---\ntools: Read, Write\ndisallowedTools: Write\n---\n" });
 * const { spans } = explainAgent(source, parseTarget("2.1.77 - 2.1.78"), "kit:a", { pluginDirs: ["kit"] });
 * deepStrictEqual(spans.map(({ agent }) => agent?.foreground.tools.value), [["Read", "Write"], ["Read"]]);
 * ```
 */
export function explainAgent(source: Source, target: Target, id: string, options: SessionOptions = {}): Explanation {
  const root = Entry.open(source);
  const cwd = root.at(options.cwd ?? ".");
  const shown = (file: Entry): string => displayPath(cwd.path, file.path);
  const overview = spans(target, (release) => {
    const session = resolveSession(root, options, release);
    const ids = [...session.agents, ...[subagentWithId(id, session, release) ?? []].flat()].map(({ id }) => id);
    return { ids, skipped: skippedFor(id, session, shown, release, true) };
  }).map(({ value }) => value);
  const fullId = chooseId(id, [...new Set(overview.flatMap(({ ids }) => ids))], overview.at(-1)!.skipped);
  return {
    asked: id,
    id: fullId,
    spans: spans(target, (release) => {
      const session = resolveSession(root, options, release);
      const agent = subagentWithId(fullId, session, release);
      const skipped = skippedFor(fullId, session, shown, release, !agent);
      if (!agent) return { agent: null, skipped };
      return { agent: explain(agent, { ...session, env: options.env }, cwd, skipped, shown, release) };
    }).map(flattened),
  };
}

export function chooseId(asked: string, ids: readonly string[], skipped: readonly string[]): string {
  if (ids.includes(asked)) return asked;
  const tails = ids.filter((id) => id.endsWith(`:${asked}`));
  if (tails.length === 1 && skipped.length === 0) return tails[0];
  const suggestions = tails.length > 0 ? tails : [suggestId(asked, ids) ?? []].flat();
  const hints = [...skipped, ...suggestions.length > 0 ? [`did you mean ${listed(suggestions.map(code), "or")}?`] : []];
  throw new UsageError(
    `no agent has the id ${code(asked)}; ${hints.join("; ") || "`muster agents` lists those that load"}`,
  );
}

// A skipped file has no id, so it is recognised by its name or its frontmatter's.
function skippedFor(
  id: string,
  session: Session,
  shown: (file: Entry) => string,
  release: Release,
  missing: boolean,
): string[] {
  const names = [id, id.slice(id.lastIndexOf(":") + 1)];
  const prefixIsLost = missing && id.includes(":") && !session.plugins.some(({ name }) => id.startsWith(`${name}:`));
  return session.skipped.filter(({ file, kind }) =>
    kind === "plugin" ? prefixIsLost : names.includes(file.name.replace(/\.(md|markdown)$/i, "")) ||
      names.some((name) => name === frontmatterOf(file, release).fields.get("name"))
  ).map(({ file, reason }) => `${shown(file)} is not loaded: ${reason}`);
}

function explain(
  agent: Agent,
  session: Session & Surroundings,
  cwd: Entry,
  skipped: readonly string[],
  shown: (file: Entry) => string,
  release: Release,
): ExplainedAgent {
  const definition = ({ scope, file }: Agent): Definition => ({ scope, file: file ? shown(file) : null });
  const running = (mode: RunMode): ModeExplanation => ({
    model: effectiveModel(agent, session, mode, release),
    tools: effectiveTools(agent, session, mode, release),
    permissionMode: effectivePermissionMode(agent, session, mode, release),
    fields: effectiveFields(agent, session, mode, release),
    hooks: effectiveHooks(agent, session, mode, release).map((hook) => ({
      ...hook,
      file: hook.file && shown(hook.file),
    })),
  });
  return {
    ...definition(agent),
    shadows: session.shadowed.filter(({ id }) => id === agent.id).map(definition),
    skipped,
    spawnable: agent === FORK ? forkSpawnability(session, release) : effectiveSpawnability(agent, session, release),
    denyRules: effectiveDenyRules(agent, session, release).map((verdict) =>
      agent === FORK && verdict.rule.endsWith(`(${FORK.id})`) && !forksGoByName(release)
        ? { ...verdict, blocks: false, reason: "or none that can be relied on: at first, forks had no `subagent_type`" }
        : verdict
    ),
    placement: effectivePlacement(agent, session, release),
    depth: effectiveDepth(session, release),
    concurrency: effectiveConcurrency(session, release),
    sessionCap: effectiveSessionCap(session, release),
    withPolicy: policyLimits(agent, session, shown, release),
    gitStatus: effectiveGitStatus(agent, session, cwd, release),
    teammate: effectiveTeammate(agent, session, release) ?? null,
    foreground: running("foreground"),
    background: running("background"),
    main: agent !== FORK && canBeMain(agent, release)
      ? { ...running("main"), spawns: spawnList(agent, release) ?? null }
      : null,
  };
}

function policyLimits(
  agent: Agent,
  session: Surroundings,
  shown: (file: Entry) => string,
  release: Release,
): PolicyLimits | null {
  const plugin = session.plugins.find(({ name }) => name === agent.plugin);
  const applied = plugin && withPolicyApplied(session, plugin, release);
  if (!plugin || !applied) return null;
  return {
    file: shown(applied.file),
    depth: effectiveDepth(applied.session, release),
    concurrency: effectiveConcurrency(applied.session, release),
    guardStopsNesting: guardStopsNesting(plugin),
  };
}
