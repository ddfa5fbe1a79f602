import { activeGroups, pluginHookFiles } from "../../core/model/hooks/hooks.ts";
import { jsonOf } from "../../core/model/parsed.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { firesFor, readMatcher } from "../../core/syntax/matcher.ts";
import { onFailureHonoured } from "../../core/tables/gates/hook_files.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

/** Replays a case. `predict` gets the case's plugin folders by name, and ways to ask what the session has of each. */
function replayHooks(name, predict, recorded = undefined) {
  replay(name, (spec) => {
    const [root, options] = [caseFolder(spec), caseSession(spec)];
    const names = options.pluginDirs.map((path) => path.split("/").at(-1));
    return (release) => {
      const { plugins, agents } = resolveSession(root, options, release);
      const groups = (folder, event) =>
        plugins.filter((plugin) => plugin.folder.name === folder).flatMap(pluginHookFiles)
          .flatMap((file) => activeGroups(file, release)).filter((group) => group.event === event);
      return predict({ names, groups, ids: agents.map(({ id }) => id), release });
    };
  }, recorded);
}

// A run bit is not the resolver's to judge.
replayHooks("plugins/hooks-file-tolerance", ({ names, groups, ids }) => ({
  silent: names.filter((name) => groups(name, "UserPromptSubmit").length === 0),
  twice: names.filter((name) => groups(name, "UserPromptSubmit").length > 1),
  noAgents: names.filter((name) => !ids.includes(`${name}:a`)),
}), (value) => ({ ...value, silent: value.silent.filter((name) => name !== "no-run-bit") }));

replayHooks("plugins/hooks-file-shapes", ({ names, groups, ids }) => ({
  silent: names.filter((name) => groups(name, "UserPromptSubmit").length === 0).join(" "),
  noAgents: names.filter((name) => !ids.includes(`${name}:a`)).join(" "),
}));

replayHooks(
  "plugins/hook-events",
  ({ names, groups }) => names.filter((name) => groups(name, "UserPromptSubmit").length === 0).sort(),
  (value) => value.split(" ").filter(Boolean).sort(),
);

replayHooks("plugins/on-failure", ({ groups, release }) => {
  const [blockedWithKey, blockedWithout] = groups("kit", "PreToolUse")
    .map(({ handlers }) => handlers[0].onFailure === "block" && release.read(onFailureHonoured));
  return { hooksLoad: groups("kit", "UserPromptSubmit").length > 0, blockedWithKey, blockedWithout };
});

replayHooks("runtime/hook-matchers", ({ groups, ids, release }) => {
  const spawned = ids.filter((id) => /db|qa|^kit:/.test(id)).sort();
  return Object.fromEntries(
    groups("plug", "SubagentStop").map((
      { matcher },
    ) => [matcher, spawned.filter((id) => firesFor(readMatcher(matcher, release), id)).join(" ")]),
  );
});

replayHooks("runtime/unknown-hook-event", ({ groups, ids }) => ({
  pluginHooks: groups("plug", "PreToolUse").length > 0,
  pluginAgents: ids.includes("kit:worker"),
  otherPluginHooks: groups("other", "PreToolUse").length > 0,
}), ({ pluginHooks, pluginAgents, otherPluginHooks }) => ({ pluginHooks, pluginAgents, otherPluginHooks }));

for (const name of ["plugins/settings-hook-shapes", "plugins/settings-hook-values"]) {
  replay(name, (spec) => {
    const root = caseFolder(spec);
    const files = Object.keys(spec.files).map((path) => ({ file: root.at(path), json: jsonOf(root.at(path)) }));
    const label = ({ json }) => /echo (\S+)/.exec(json.text)[1];
    return (release) => files.filter((file) => activeGroups(file, release).length === 0).map(label);
  }, ({ silent }) => silent);
}
