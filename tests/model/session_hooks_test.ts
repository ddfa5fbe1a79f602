import { deepStrictEqual } from "node:assert";
import { agent, hook, json, plugin } from "../../core/lint/rules/_examples.ts";
import { handlersForCall } from "../../core/model/hooks/matching.ts";
import { agentHooks, sessionHooks } from "../../core/model/hooks/session_hooks.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { hookEvents } from "../../core/tables/gates/hook_events.ts";
import { matcherSubject } from "../../core/tables/hook_events.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { compat } from "../../mod.ts";

const hooks = hook("Stop", "true");
const OFF = { disableAllHooks: true };
const ONLY = { allowManagedHooksOnly: true };

/** A session with a hook in each scope, and these further settings. */
function session({ managed = {}, project = {}, user = {} }) {
  const release = releaseAt("2.1.358");
  const root = Entry.open(memorySource({
    "/managed/managed-settings.json": json({ hooks, ...managed }),
    "/home/.claude/settings.json": json({ hooks, ...user }),
    "/project/.claude/settings.json": json({ hooks, ...project }),
    "/project/.claude/agents/a.md": agent("a", `hooks: ${JSON.stringify(hooks)}`),
    "/kit/hooks/hooks.json": json({ hooks }),
    "/kit/.claude-plugin/plugin.json": json({ name: "kit" }),
  }));
  const options = { cwd: "/project", home: "/home", managed: "/managed", pluginDirs: ["/kit"] };
  const resolved = resolveSession(root, options, release);
  const own = agentHooks(resolved.agents.find(({ id }) => id === "a"), resolved.settings, release);
  return { ...sessionHooks(resolved, release), own };
}

Deno.test("each switch turns off the hooks of its own scopes", () => {
  const ALL = "managed project user plugin frontmatter";
  for (
    const [settings, expected] of [
      [{}, ALL],
      [{ managed: OFF }, ""],
      [{ managed: OFF, project: { disableAllHooks: false } }, ""],
      [{ project: OFF }, "managed"],
      [{ user: OFF }, "managed"],
      [{ user: OFF, project: { disableAllHooks: false } }, ALL],
      [{ managed: ONLY }, "managed"],
      [{ project: ONLY }, ALL],
    ]
  ) {
    const { loaded, own } = session(settings);
    const running = [...loaded.map(({ scope }) => scope), ...own.map(() => "frontmatter")];
    deepStrictEqual(running.join(" "), expected, json(settings));
  }
});

Deno.test("a hook that does not load comes with its place and its cause", () => {
  const { notLoaded } = session({ managed: ONLY, user: { hooks: { Stopp: [] } } });
  deepStrictEqual(notLoaded.map(({ file, kind, extent }) => [file.path, kind, file.text[extent.start]]), [
    ["/project/.claude/settings.json", "turned-off", "{"],
    ["/home/.claude/settings.json", "malformed", '"'],
    ["/kit/hooks/hooks.json", "turned-off", "{"],
  ]);
});

Deno.test("the table of matchers has every event", () => {
  deepStrictEqual([...hookEvents.keys()].filter((event) => !matcherSubject(event)), []);
});

const statuses = (files) =>
  compat(memorySource(files), { target: "2.1.358" }).groups.flatMap(({ rows }) => rows)
    .filter(({ kind }) => kind === "hook").map(({ cells }) => cells[0].status);

Deno.test("compat says that a hook is off when the settings of its project turn it off", () => {
  const [shared, local] = [".claude/settings.json", ".claude/settings.local.json"];
  const off = ["turned off by disableAllHooks"];
  deepStrictEqual(statuses({ [shared]: json({ hooks, ...OFF }) }), off);
  deepStrictEqual(statuses({ [shared]: json({ hooks }), [local]: json(OFF) }), off);
  deepStrictEqual(statuses({ [shared]: json({ hooks, ...OFF }), [local]: json({ disableAllHooks: false }) }), [
    "fires",
  ]);
  deepStrictEqual(statuses({ [shared]: json({ hooks }), [`other/${shared}`]: json(OFF) }), ["fires"]);
});

Deno.test("compat says that a hook fires when its event ignores the matcher", () => {
  deepStrictEqual(statuses({ ".claude/settings.json": json({ hooks: hook("Stop", "true", "(") }) }), ["fires"]);
});

Deno.test("compat says that a plugin's hook is off when the plugin's own policy turns it off", () => {
  const files = { "muster.yaml": "format: 1\nname: kit\n", "settings/project.json": json(OFF) };
  deepStrictEqual(statuses(plugin({ ...files, "hooks/hooks.json": json({ hooks }) })), [
    "turned off by disableAllHooks",
  ]);
});

Deno.test("a group keeps its sound handlers and drops a malformed one", () => {
  const sound = { type: "command", command: "true" };
  const { loaded } = session({ user: { hooks: { Stop: [{ hooks: [{ type: "command" }, sound] }] } } });
  deepStrictEqual(loaded.find(({ scope }) => scope === "user").handlers, [sound]);
});

Deno.test("a plugin that managed settings enable keeps its hooks under allowManagedHooksOnly", () => {
  const scopes = (enabledPlugins) => session({ managed: { ...ONLY, enabledPlugins } }).loaded.map(({ scope }) => scope);
  deepStrictEqual([scopes({ "kit@team": true }), scopes({ "kit@team": false, "kits@team": true })], [[
    "managed",
    "plugin",
  ], ["managed"]]);
});

Deno.test("a call is seen by the handlers whose matcher and `if` take its tool", () => {
  const group = (matcher, more) => ({ event: "PreToolUse", matcher, handlers: [{ command: matcher, ...more }] });
  const groups = [
    group("Task"),
    group("Agent"),
    group("^(?!Read)", { async: true }),
    group("mcp__.*", { if: "mcp__db" }),
  ];
  const seeing = (tool, version) =>
    handlersForCall(groups, "PreToolUse", tool, releaseAt(version))
      .map(({ handler, uncertain, background, condition }) =>
        [handler.command, uncertain && "?", background && "&", condition?.tool].filter(Boolean).join(" ")
      );
  deepStrictEqual(seeing("Agent", "2.1.358"), ["Task", "Agent", "^(?!Read) ? &"]);
  deepStrictEqual(seeing("Agent", "2.1.62"), ["Task", "^(?!Read) ? &"]);
  deepStrictEqual(seeing("mcp__db__query", "2.1.358"), ["^(?!Read) ? &", "mcp__.* mcp__db"]);
  deepStrictEqual(seeing("mcp__gh__query", "2.1.358"), ["^(?!Read) ? &"]);
});
