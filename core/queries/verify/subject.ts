import { UsageError } from "../../base/errors.ts";
import { entriesOf, isRecord } from "../../base/values.ts";
import { lowerDenyRules, type LoweredRules } from "../../generate/derived/rules.ts";
import { TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { type Spec, specTarget } from "../../generate/spec/spec.ts";
import { pluginAgents } from "../../model/agents/plugin_agents.ts";
import { jsonOf } from "../../model/parsed.ts";
import { type Plugin, pluginAt } from "../../model/plugins/plugin.ts";
import { isPluginFolder } from "../../model/plugins/plugin_folder.ts";
import type { Surroundings } from "../../model/session/effective/context.ts";
import { resolveSession, type Session } from "../../model/session/session.ts";
import type { Entry } from "../../source/entry.ts";
import { sourceOf } from "../../source/overlay.ts";
import { NO_BACKGROUND_VARIABLE } from "../../tables/gates/background.ts";
import { builtinAgents } from "../../tables/gates/builtins.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { specIn } from "../../workspace/stated_target.ts";
import { type Suite, suiteOf, withAgents } from "../test/suite.ts";
import { type Reply, type ScriptRule, type Setup, TIMEOUT_SECONDS } from "./run.ts";
import { MAIN } from "./trial.ts";

/** A plugin under verification, with what its spec promises. */
export interface Subject {
  readonly plugin: Plugin;
  readonly target: Target;
  readonly spec?: Spec;
  readonly denied: LoweredRules;
  /** `settings/project.json` as it lies on disk, less what cannot work in the sandbox. Empty if no release reads it. */
  readonly policy: Readonly<Record<string, unknown>>;
  /** Those of its `muster.test.yaml`. */
  readonly expectations: Suite["expectations"];
}

/** The model of the main conversation. No alias stands for it, so an agent that inherits it cannot pass for another. */
export const MAIN_MODEL = "muster-main-model";

/** Every subagent is waited for, and every tool is offered at once. */
const VARIABLES = { [NO_BACKGROUND_VARIABLE]: "1", ENABLE_TOOL_SEARCH: "false" };

/** These would lead a release away from the scripted model or the stand-in shell, or name programs that the sandbox lacks. */
const ROUTING =
  /^(ANTHROPIC_(BASE_URL|AUTH_TOKEN|API_KEY)|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)|(HTTPS?|ALL)_PROXY|PATH|(CLAUDE_CODE_)?SHELL(_PREFIX)?|CLAUDE_CODE_GIT_BASH_PATH|CLAUDE_PROJECT_DIR|DOTNET_STARTUP_HOOKS)$/i;

const SECONDS_A_TURN = 3;

/** Reads the plugin in a folder. */
export function subjectIn(folder: Entry, target: Target): Subject {
  if (!isPluginFolder(folder)) {
    throw new UsageError(`${folder.path} is not a plugin: name a folder with .claude-plugin/plugin.json or agents/`);
  }
  const plugin = pluginAt(folder);
  const spec = specIn(folder);
  const expectations = expectationsIn(folder, target);
  if (!spec) {
    return { plugin, target, denied: { rules: [], agents: [], leftOut: [], notes: [] }, policy: {}, expectations };
  }
  const stated = specTarget(spec);
  const ids = [
    ...passes(stated, (release) => [
      ...pluginAgents(plugin, release).agents.map(({ id }) => id),
      ...release.read(builtinAgents),
    ]),
  ].flatMap(({ value }) => value);
  return {
    plugin,
    target,
    spec,
    denied: lowerDenyRules(spec, stated, [...new Set(ids)]),
    policy: policyIn(folder),
    expectations,
  };
}

/** What the tables say of a session with the plugin and these project settings. */
export function predictSession(
  { plugin: { folder } }: Subject,
  settings: unknown,
  release: Release,
): Session & Surroundings {
  const options = { cwd: "/case/project", pluginDirs: [folder.path], settings: JSON.stringify(settings) };
  return { ...resolveSession(folder, options, release), env: VARIABLES };
}

/** The path of the plugin's copy under `/case`. It keeps its folder's name, which names a plugin with no manifest. */
export function placeInSandbox({ plugin }: Subject): string {
  return `plugins/${plugin.folder.name}`;
}

/** A session with the plugin and these project settings, whose main conversation makes `calls`, one a turn. */
export function sessionOf(
  subject: Subject,
  settings: unknown,
  calls: readonly Reply[],
  { script = [], files, args = [] }: { script?: readonly ScriptRule[] } & Pick<Setup, "files" | "args">,
): Setup {
  return {
    copy: { [placeInSandbox(subject)]: subject.plugin.folder.path },
    files: { ...files, "project/.claude/settings.json": settings },
    args: ["--plugin-dir", `/case/${placeInSandbox(subject)}`, "--model", MAIN_MODEL, ...args],
    env: VARIABLES,
    commit: true,
    prompt: MAIN,
    script: [...script, { when: MAIN, replies: calls }],
    timeoutSec: TIMEOUT_SECONDS + SECONDS_A_TURN * calls.length,
  };
}

function expectationsIn(folder: Entry, target: Target): Subject["expectations"] {
  const file = folder.at(TESTS_FILE);
  return file.stat ? withAgents(suiteOf(file, sourceOf(folder), { target })).expectations : [];
}

function policyIn(folder: Entry): Record<string, unknown> {
  const json = jsonOf(folder.at("settings/project.json"));
  if (!json || json.fault || !isRecord(json.value)) return {};
  // The plugin comes by `--plugin-dir`: its marketplace cannot be reached.
  const { extraKnownMarketplaces: _known, enabledPlugins: _enabled, ...policy } = json.value;
  const kept = entriesOf(policy.env).filter(([name]) => !ROUTING.test(name) && !Object.hasOwn(VARIABLES, name));
  return isRecord(policy.env) ? { ...policy, env: Object.fromEntries(kept) } : policy;
}
