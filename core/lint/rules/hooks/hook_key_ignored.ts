import { nearest } from "../../../base/nearest.ts";
import { code } from "../../../base/text.ts";
import { asText, entriesOf, itemsOf, textAt, valueAt } from "../../../base/values.ts";
import type { HookGroup } from "../../../model/hooks/hooks.ts";
import { guardExecForm } from "../../../tables/gates/guard.ts";
import { onFailureHonoured } from "../../../tables/gates/hook_files.ts";
import { hookCondition } from "../../../tables/gates/hook_handlers.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import { matcherSubject } from "../../../tables/hook_events.ts";
import { HANDLER_KEYS } from "../../../tables/hook_handlers.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { json, plugin } from "../_examples.ts";
import { guarded, SOUND_COMMAND, SOUND_SCRIPT } from "./_hooks.ts";

const EXEC = { type: "command", command: "sh", args: ["${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"], onFailure: "block" };

type Ignored = Pick<Problem, "message" | "help" | "severity"> & { readonly key: string };

const COMMAND_KEYS = HANDLER_KEYS.get("command")!.optional;
const MADE_UP: readonly [RegExp, string][] = [
  [/^timeout_?(?:ms|sec|seconds)$/i, "write `timeout` in the handler, in seconds"],
  [
    /^(?:conditions?|when|filter|patterns?|(?:file_?)?paths?|file_?patterns?|globs?)$/i,
    "write one permission rule, such as `Edit(*.ts)`, in the handler's `if`",
  ],
  [/^(?:tools?|tool_?names?|match)$/i, "name the tools in the group's `matcher`"],
  [/^(?:env|environment|cwd|working_?dir(?:ectory)?)$/i, "set it in the command itself"],
  [/^(?:run_?in_?)?background$/i, 'write `"async": true` in the handler'],
  [/^(?:blocking|block_?on_?\w+|continue_?on_?error)$/i, "remove it: a hook blocks by exiting with code 2"],
];

export const hookKeyIgnored: Rule<HookSite> = {
  id: "hook-key-ignored",
  title: "Hook field has no effect",
  severity: "error",
  summary: "A key of a hook that a release accepts and does not act on.",
  why: "Older releases ignore `args`, `if` and `onFailure`: the program runs with no arguments, the hook runs for " +
    "every call, and a hook that cannot start lets the call through. Every release ignores a key that is on the " +
    "wrong level or that it does not know, `once` outside a skill, and a matcher on an event that has none.",
  bad: plugin({ ...SOUND_SCRIPT, "hooks/hooks.json": json({ hooks: { PreToolUse: [{ hooks: [EXEC] }] } }) }),
  good: guarded(SOUND_COMMAND, SOUND_SCRIPT),
  subjects: hookSites,
  *check(site, release): Generator<Problem> {
    const { groups, handlers, extent, value } = hooksAt(site, release);
    const found = [
      ...groups.flatMap((group) =>
        [...inGroup(group, value(group.path))].map((each) => ({ ...each, path: group.path }))
      ),
      ...handlers.flatMap(({ handler, path }) =>
        [...inHandler(handler, site, release)].map((each) => ({ ...each, path }))
      ),
    ];
    for (const { key, path, ...problem } of found) {
      yield { file: site.file, extent: extent([...path, key]), severity: "warning", ...problem };
    }
  },
};

function* inGroup({ event, matcher }: HookGroup, group: unknown): Generator<Ignored> {
  if (matcherSubject(event)?.kind === "ignored" && /\w/.test(matcher ?? "")) {
    const message = `${event} ignores ${code(matcher!)} and every other matcher, so this hook runs each time`;
    yield { key: "matcher", message, help: "remove the matcher, and test the hook's input in its script" };
  }
  if (!Array.isArray(valueAt(group, "hooks"))) return;
  for (const [key, value] of entriesOf(group)) {
    if (Object.hasOwn(COMMAND_KEYS, key)) {
      yield {
        key,
        message: `${code(key)} has no effect beside \`hooks\``,
        help: "move it into each handler in `hooks`",
      };
    } else if (key !== "matcher" && key !== "hooks") yield* madeUp(key, value, ["matcher"]);
  }
}

function* inHandler(handler: Readonly<Record<string, unknown>>, site: HookSite, release: Release): Generator<Ignored> {
  const keys = HANDLER_KEYS.get(textAt(handler, "type") ?? "");
  if (!keys) return;
  const isCommand = handler.type === "command";
  if (isCommand && itemsOf(handler.args).length > 0 && !release.read(guardExecForm)) {
    const help = orTarget("write one shell line in `command`, with each path in quotes", guardExecForm);
    yield { key: "args", message: "This hook's command runs without its `args`", help, severity: "error" };
  }
  if (isCommand && handler.onFailure === "block" && !release.read(onFailureHonoured)) {
    const message = "`onFailure` is ignored, so the call goes ahead when this hook cannot start";
    yield { key: "onFailure", message, help: orTarget("end a shell command with `|| exit 2`", onFailureHonoured) };
  }
  if (handler.if && !release.read(hookCondition)) {
    const message = "`if` is ignored, so this hook runs for every call that its matcher matches";
    yield { key: "if", message, help: orTarget("test `tool_input` in the hook instead", hookCondition) };
  }
  if (handler.once === true && (site.kind === "json" || site.kind === "agent")) {
    const message = "`once` works only in a skill's frontmatter, so this hook runs each time";
    yield { key: "once", message, help: "remove it, and let the script record that it has run" };
  }
  const unlisted = entriesOf(handler.headers).flatMap((
    [, text],
  ) => [...asText(text).matchAll(/\$\{?([A-Z_][A-Z\d_]*)/g)])
    .find(([, name]) => !itemsOf(handler.allowedEnvVars).includes(name))?.[1];
  if (handler.type === "http" && unlisted) {
    const message = `This header is sent without the value of ${code(unlisted)}: \`allowedEnvVars\` does not list it`;
    yield { key: "headers", message, help: `add ${code(`"${unlisted}"`)} to the handler's \`allowedEnvVars\`` };
  }
  const known = Object.keys({ type: true, ...keys.required, ...keys.optional });
  for (const [key, value] of Object.entries(handler).filter(([key]) => !known.includes(key))) {
    if (key === "matcher") {
      yield { key, message: "`matcher` has no effect in a handler", help: "move it to the group, beside `hooks`" };
    } else yield* madeUp(key, value, known);
  }
}

/** Unknown keys are mostly labels. Only one that is meant to change what the hook does is reported. */
function* madeUp(key: string, value: unknown, known: readonly string[]): Generator<Ignored> {
  const isOff = (key === "enabled" && value === false) || (key === "disabled" && value === true);
  const advice = isOff ? "remove the hook to turn it off" : MADE_UP.find(([names]) => names.test(key))?.[1];
  const meant = key.length > 4 ? nearest(key, known) : undefined;
  if (!advice && !meant) return;
  const message = `Claude Code does not know the key ${code(key)}, so the hook runs as it would without it`;
  yield { key, message, help: advice ?? `write ${code(meant!)}` };
}
