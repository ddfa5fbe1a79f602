import { displayPath, isWithin, relative } from "../../base/path.ts";
import { clip, code } from "../../base/text.ts";
import { asText, isRecord } from "../../base/values.ts";
import type { HookFile } from "../../model/hooks/hook_file.ts";
import { type HookGroup, pluginHookFiles, writtenGroups } from "../../model/hooks/hooks.ts";
import { conditionOf, handlersForCall, matcherOf } from "../../model/hooks/matching.ts";
import type { Session } from "../../model/session/session.ts";
import { realPath } from "../../source/real_path.ts";
import { readableCommand } from "../../syntax/dual_command.ts";
import { replaceInJson } from "../../syntax/json_edit.ts";
import { firesFor } from "../../syntax/matcher.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { faultsOf, recorded } from "./hook_outcome.ts";
import { PROBE } from "./probe_agent.ts";
import type { RunRecord, ToolReply } from "./run.ts";
import { placeInSandbox, type Subject } from "./subject.ts";
import { type Checks, MAIN, requestOf, spawn, type Verdict, verdict } from "./trial.ts";
import { type Handler, RECORDER_FILES } from "./windows_hooks.ts";
import { shellOn } from "./windows_session.ts";

/** One handler as it is written, whatever the release makes of it. */
interface WrittenHook {
  readonly source: HookFile;
  readonly group: HookGroup;
  readonly position: number;
  readonly handler: Handler;
}

const NOTES = "/case/project/notes.txt";

/** Calls that no hook has cause to refuse. A file must be read before it is edited. */
const callsOn = (release: Release): ToolReply[] => [
  { tool: shellOn(release), input: { command: "echo hello", description: "Print a greeting" } },
  { tool: "Write", input: { file_path: NOTES, content: "hello\n" } },
  { tool: "Read", input: { file_path: NOTES } },
  { tool: "Edit", input: { file_path: NOTES, old_string: "hello", new_string: "goodbye" } },
  { tool: "Grep", input: { pattern: "goodbye" } },
  { tool: "Glob", input: { pattern: "*.txt" } },
  spawn(PROBE, "@muster-hooks;"),
];

const EVENTS_OF_EVERY_SESSION = ["SessionStart", "UserPromptSubmit", "Stop"];
const EVENTS_OF_EVERY_CALL = ["PreToolUse", "PostToolUse"];

/** Makes everyday tool calls, and sees how each command hook that they or the session trigger ends. */
export function hookChecks(subject: Subject, session: Session, release: Release): Checks[] {
  const { folder } = subject.plugin;
  const sources = pluginHookFiles(subject.plugin);
  if (sources.length === 0) return [];
  const { loaded, notLoaded } = session.hooks();
  const hooks = sources.flatMap((source) =>
    writtenGroups(source).flatMap((group) =>
      group.handlers.flatMap((handler, position) => isRecord(handler) ? [{ source, group, position, handler }] : [])
    )
  );
  const loads = hooks.map(({ handler }) => loaded.some(({ handlers }) => handlers.includes(handler)));
  const whyLost = ({ file }: HookFile): string | undefined => notLoaded.find((lost) => lost.file === file)?.reason;
  const obstacles = hooks.map((hook) => obstacleTo(hook, subject, release));

  const files: Record<string, string> = isOnWindows(release) ? { ...RECORDER_FILES } : {};
  for (const [index, { source: { file }, group, position, handler }] of hooks.entries()) {
    if (obstacles[index]) continue;
    const place = `${placeInSandbox(subject)}/${relative(realPath(folder), realPath(file))}`;
    const wrapped = recorded(handler, index, release);
    files[place] = replaceInJson(files[place] ?? file.text!, [...group.path, "hooks", position], wrapped);
  }

  function check(hook: WrittenHook, index: number, record: RunRecord): Verdict {
    const promise = `${describe(hook)} runs`;
    if (obstacles[index]) return verdict("hooks", promise, { untried: obstacles[index] });
    const faults = faultsOf(record, hook.handler, index, release);
    if (faults) {
      const mispredicted = !loads[index] && "it runs, although Muster predicted that it would not load";
      return verdict("hooks", promise, { ...faults, mispredicted });
    }
    const cause = loads[index] ? undefined : whyLost(hook.source);
    return verdict("hooks", promise, {
      broken: wasDue(hook, record, release) && `it did not run${cause ? `: ${cause}` : ""}`,
      untried: `nothing in the test session triggers it${cause ? `, and Muster predicts a fault: ${cause}` : ""}`,
    });
  }

  return [{
    predicted: loads,
    files,
    calls: callsOn(release),
    evaluate: (record) => [
      ...sources.filter((source) => whyLost(source) && !hooks.some((hook) => hook.source === source)).map((source) =>
        verdict("hooks", `${displayPath(folder.path, source.file.path)} has hooks`, { broken: whyLost(source) })
      ),
      ...hooks.map((hook, index) => check(hook, index, record)),
    ],
  }];
}

/** Why a hook cannot be tested on this platform, if it cannot. */
function obstacleTo({ source, handler }: WrittenHook, { plugin }: Subject, release: Release): string | undefined {
  if (handler.type !== "command" || typeof handler.command !== "string") return "only command hooks are tested";
  if (handler.shell === "powershell" && !isOnWindows(release)) return "the sandbox has PowerShell only on Windows";
  if (JSON.stringify(handler).includes("${user_config.")) return "it needs a value from the user's configuration";
  if (!isWithin(realPath(plugin.folder), realPath(source.file))) return "its file lies outside the plugin";
}

/** Whether the session did something for which a hook that has loaded is sure to run. */
function wasDue({ group, handler }: WrittenHook, record: RunRecord, release: Release): boolean {
  const { event } = group;
  if (EVENTS_OF_EVERY_SESSION.includes(event)) {
    return conditionOf(event, handler, release) === "always" && firesFor(matcherOf(group, release), "startup") === true;
  }
  const alone = [{ ...group, scope: "plugin", handlers: [handler] }] as const;
  const { results } = requestOf(record, MAIN)!;
  return EVENTS_OF_EVERY_CALL.includes(event) &&
    callsOn(release).some(({ tool }, index) =>
      results[index]?.error === false &&
      handlersForCall(alone, event, tool, release).some(({ condition, uncertain }) => !condition && !uncertain)
    );
}

function describe({ group: { event, matcher }, handler: { type, command, if: condition } }: WrittenHook): string {
  const what = typeof command === "string"
    ? code(clip(readableCommand(command), 100))
    : `of type ${code(asText(type))}`;
  const trigger = typeof condition === "string" ? condition : matcher;
  return `the ${event} hook ${what}${trigger ? ` for ${code(trigger)}` : ""}`;
}
