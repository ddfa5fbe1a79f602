import { once } from "../../../base/once.ts";
import { type Extent, lineAt } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import type { Entry } from "../../../source/entry.ts";
import { firesFor, readMatcher } from "../../../syntax/matcher.ts";
import type { Gate } from "../../../tables/gates/gate.ts";
import { callerAgentId, pluginDataFolder, stopReport } from "../../../tables/gates/guard.ts";
import {
  hookToolNameIsAgent,
  promptId,
  stopAgentId,
  stopAgentType,
  toolUseId,
} from "../../../tables/gates/hook_input.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { hook, json, plugin } from "../_examples.ts";
import { type CommandHook, commandHooks, isMusters, SOUND_COMMAND, startedScripts } from "./_hooks.ts";

const CALLS = ["PreToolUse", "PostToolUse"];
const DATA = "CLAUDE_PLUGIN_DATA";

const INPUTS: readonly { name: string; gate: Gate<boolean>; events?: readonly string[] }[] = [
  { name: "last_assistant_message", gate: stopReport, events: ["SubagentStop"] },
  { name: "agent_type", gate: stopAgentType, events: ["SubagentStop"] },
  { name: "agent_id", gate: stopAgentId, events: ["SubagentStop"] },
  { name: "agent_id", gate: callerAgentId, events: CALLS },
  { name: "tool_use_id", gate: toolUseId, events: CALLS },
  { name: "prompt_id", gate: promptId },
  { name: DATA, gate: pluginDataFolder },
];
const NAMES = new RegExp(`\\b(?:${INPUTS.map(({ name }) => name).join("|")})\\b`, "g");

/** What a script's text shows that it expects, each with its offset. */
interface Expectations {
  readonly names: ReadonlyMap<string, number>;
  readonly taskOnly?: number;
  /** It expands the data folder in a shell, and never tests for it or gives a default. */
  readonly needsData: boolean;
}

const withTest = (test: string): Record<string, string> =>
  plugin({
    "hooks/hooks.json": json({ hooks: hook("PreToolUse", SOUND_COMMAND, "Agent|Task") }),
    "hooks/check.sh": `tool=$(jq -r .tool_name)\n${test} || exit 0\nexit 2\n`,
  });

export const hookInputAbsent: Rule<HookSite> = {
  id: "hook-input-absent",
  title: "Hook reads input that it is not given",
  severity: "warning",
  summary: "A hook script that expects input which a release does not give.",
  why:
    "The matcher `Task` still fires for the Agent tool, but `tool_name` has become `Agent`, so a script that compares it " +
    "with `Task` never matches. Several fields and `CLAUDE_PLUGIN_DATA` exist on newer releases only. Muster reads the " +
    "script's text and does not follow its logic, so a field that may have a fallback is a note.",
  bad: withTest('[ "$tool" = "Task" ]'),
  good: withTest('[ "$tool" = "Agent" ] || [ "$tool" = "Task" ]'),
  subjects: hookSites,
  *check(site, release) {
    for (const hook of commandHooks(site, release)) {
      yield* unmet(
        hook,
        expectations(hook.line),
        site.file,
        () => hooksAt(site, release).extent(hook.linePath),
        release,
      );
    }
    for (const { hook, file } of startedScripts(site, release)) {
      yield* unmet(hook, expectationsOf(file), file, (offset) => lineAt(file.text!, offset), release);
    }
  },
};

const expectationsOf = once(({ text = "" }: Entry) => expectations(isMusters(text) ? "" : text));

function expectations(source: string): Expectations {
  const text = source.replace(/^[ \t]*(?:#|\/\/|\/?\*).*/gm, (comment) => " ".repeat(comment.length));
  const comparison = text.includes("tool_name") && !/["'|(]Agent["'|)]/.test(text)
    ? /tool\w{0,8}[^\n]{0,20}?(?:[!=]==?| =) ?\\?["']Task\\?["']/i.exec(text)
    : null;
  return {
    names: new Map([...text.matchAll(NAMES)].reverse().map(({ 0: name, index }) => [name, index])),
    taskOnly: comparison?.[0].includes("Task") ? comparison.index : undefined,
    needsData: /\$\{?CLAUDE_PLUGIN_DATA\}?"?\//.test(text) &&
      !/_DATA:?[-=+?]|-[nzd] "?\$\{?CLAUDE_PLUGIN_DATA/.test(text),
  };
}

function* unmet(
  { group }: CommandHook,
  { names, taskOnly, needsData }: Expectations,
  file: Entry,
  extentAt: (offset: number) => Extent | undefined,
  release: Release,
): Generator<Problem> {
  if (
    taskOnly !== undefined && CALLS.includes(group.event) &&
    ["Task", "Agent"].some((tool) => firesFor(readMatcher(group.matcher, release), tool)) &&
    release.read(hookToolNameIsAgent)
  ) {
    const message = "This comparison never matches a call of the Agent tool: `tool_name` is `Agent`, not `Task`";
    yield { file, extent: extentAt(taskOnly), message, help: "accept both `Agent` and `Task`" };
  }
  for (const { name, gate, events } of INPUTS) {
    const offset = names.get(name);
    if (offset === undefined || events?.includes(group.event) === false || release.read(gate)) continue;
    yield {
      file,
      extent: extentAt(offset),
      message: `This hook reads ${code(name)}, which ${
        events ? `${group.event} input does not include` : "it is not given"
      }`,
      help: orTarget("make sure that it works without that value", gate),
      severity: name === DATA && needsData ? "warning" : "note",
    };
  }
}
