import { deepStrictEqual, ok } from "node:assert";
import { rejection } from "../../core/model/permissions/rejection.ts";
import { ruleFlaw } from "../../core/model/permissions/rule_flaws.ts";
import { ruleEntries } from "../../core/model/permissions/written_rules.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { isIgnored } from "../../core/model/settings/flaws.ts";
import { setting, settingsLayers, variable } from "../../core/model/settings/settings.ts";
import { parseJson } from "../../core/syntax/json.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { parseTarget, resolveSettings } from "../../mod.ts";
import { caseFolder, caseSession, readCase, replay } from "../support/cases.ts";
import { sourceOf } from "../support/findings.ts";

const sorted = (names) => names.toSorted();
const denied = (layers) =>
  layers.flatMap(({ json }) => ruleEntries(json)).filter(({ list }) => list === "deny").map(({ text }) => text);
const pluginIds = ({ agents }) => sorted(agents.filter(({ scope }) => scope === "plugin").map(({ id }) => id));

function sessionOf(spec, extra = {}) {
  const folder = caseFolder(spec, extra);
  return (release) => resolveSession(folder, caseSession(spec), release);
}

for (const name of ["settings-file-tolerance", "settings-value-types", "settings-rule-shapes"]) {
  replay(`plugins/${name}`, (spec) => {
    const files = Object.entries(spec.files).filter(([path]) => path.includes(".claude/settings"))
      .map(([, text]) => ({ flaw: /KEPT_(\w+)/.exec(text)[1], json: parseJson(text) }));
    return (release) => sorted(files.filter((file) => isIgnored(file, release)).map(({ flaw }) => flaw));
  }, sorted);
}

// These already matched nothing before a release first called them invalid, so `ruleFlaw` alone knows them.
const NEVER_MATCHED = ["deny Bash(a) ", "deny Bash(a) b", "allow *", "allow mcp__*", "allow Web*", "allow mcp__a__b*"];

Deno.test("a rule has a flaw on each release that calls it invalid, and is rejected on no other", () => {
  const { script, seen } = readCase("settings/invalid-rules");
  const entries = ruleEntries(parseJson(script[0].replies[1].input.new_string));
  for (const { from, to, value } of seen) {
    for (const release of [from, to].map(releaseAt)) {
      for (const entry of entries) {
        const name = `${entry.list} ${entry.text}`;
        if (NEVER_MATCHED.includes(name)) ok(!value.includes(name) || ruleFlaw(entry, release), `${name} from ${from}`);
        else deepStrictEqual(rejection(entry, release) !== undefined, value.includes(name), `${name} from ${from}`);
      }
    }
  }
});

replay("plugins/settings-managed-tolerance", (spec) => {
  const session = sessionOf(spec);
  return (release) => ({ denyHolds: denied(session(release).settings).includes("Write") });
});

replay("settings/project-bypass", (spec) => {
  const [cwd, options] = [caseFolder(spec).at("project"), caseSession(spec)];
  return (release) => setting(settingsLayers(cwd, options, release), "permissions", "defaultMode");
});

replay("plugins/settings-precedence", (spec) => {
  const [cwd, options] = [caseFolder(spec).at("project"), caseSession(spec)];
  return (release) => {
    const layers = settingsLayers(cwd, options, release);
    return {
      env: [0, 1, 2, 3, 4, 5].map((index) => variable(layers, options, `K${index}`)).join(" "),
      model: setting(layers, "model"),
      denied: denied(layers).map((rule) => /echo (\w+)/.exec(rule)[1]),
    };
  };
}, ({ env, model, denied }) => ({ env, model, denied }));

replay("plugins/own-settings", (spec) => {
  const session = sessionOf(spec);
  return (release) => {
    const { settings, main } = session(release);
    return {
      projectDeny: denied(settings).includes("Bash(echo project:*)"),
      deny: denied(settings).includes("Bash(echo plugin:*)"),
      env: variable(settings, {}, "FROM_PLUGIN") !== undefined,
      agent: main?.id === "kit:lead",
    };
  };
}, ({ projectDeny, deny, env, agent }) => ({ projectDeny, deny, env, agent }));

replay("runtime/unknown-hook-event", (spec) => {
  const session = sessionOf(spec);
  return (release) => denied(session(release).settings).includes("Write");
}, ({ settingsDeny }) => settingsDeny);

// What `marketplace add ./`, or a first session in a trusted project, leaves in the home folder.
const ADDED = {
  "home/.claude/plugins/known_marketplaces.json": JSON.stringify({
    team: { source: { source: "directory", path: "/case/project" }, installLocation: "/case/project" },
  }),
};

replay("plugins/team-settings-trusted", (spec) => {
  const [fresh, added] = [sessionOf(spec), sessionOf(spec, ADDED)];
  return (release) => {
    const first = fresh(release);
    const adds = first.skipped.some(({ reason }) => reason.includes("the next one loads it"));
    return { first: pluginIds(first).join(" "), second: pluginIds(adds ? added(release) : first).join(" ") };
  };
});

replay("plugins/team-settings-untrusted", (spec) => {
  const [fresh, added] = [sessionOf(spec), sessionOf(spec, ADDED)];
  return (release) => [fresh, added].map((session) => pluginIds(session(release)).join(" "));
}, ({ fresh, afterAdd }) => [fresh, afterAdd]);

replay("plugins/installed-plugins", (spec) => {
  const session = sessionOf(spec);
  return (release) => pluginIds(session(release));
});

Deno.test("resolveSettings merges the layers that are read, and says why another is not", () => {
  const source = sourceOf({
    "home/.claude/settings.json": { env: { A: "user", B: 2 }, permissions: { deny: ["WebFetch", "Bash(rm"] } },
    "app/.claude/settings.json": '{ "env": { "B": "project" }, }',
  });
  const options = { cwd: "/app", home: "/home", settings: '{ "env": { "A": "flag" } }' };
  const user = { layer: "user", file: "/home/.claude/settings.json" };
  deepStrictEqual(resolveSettings(source, parseTarget("2.1.358"), options), [{
    from: "2.1.358",
    to: "2.1.358",
    layers: [{ layer: "flag", file: null }, user],
    voided: [{ layer: "project", file: ".claude/settings.json", reasons: ["it has a trailing comma"] }],
    env: { A: "flag", B: "2" },
    deny: [{ ...user, rule: "WebFetch" }],
  }]);
});

replay("settings/late-forms", (spec) => {
  const session = sessionOf(spec);
  return (release) => {
    const { settings, options, outputStyles } = session(release);
    const variables = ["bareGitUrl", "local", "managed", "manualMode", "zeroPeriod"]
      .map((name) => [name, variable(settings, options, `KEPT_${name}`)]).filter(([, value]) => value);
    return { ...Object.fromEntries(variables), concise: outputStyles().selected === "Concise" };
  };
});

replay("permissions/rule-forms", () => (release) => {
  const works = (list, text) => ruleFlaw({ list, text }, release) === undefined;
  return [
    "FIRST",
    ...works("deny", "Bash(description:second)") ? [] : ["SECOND"],
    ...works("deny", "Rea*") ? [] : ["CONTENT"],
    ...works("allow", "mcp__db__*") ? ["ANSWER"] : [],
  ];
});

replay("settings/project-auto", (spec) => {
  const session = sessionOf(spec);
  return (release) => setting(session(release).settings, "permissions", "defaultMode") === "auto";
}, ({ byProject }) => byProject);

replay("plugins/style-and-option", (spec) => {
  const session = sessionOf(spec);
  return (release) => session(release).outputStyles().selected === "kit:terse";
}, ({ style }) => style);

replay("hooks/managed-only", (spec) => {
  const session = sessionOf(spec);
  return (release) => sorted(session(release).hooks().loaded.map(({ plugin, scope }) => plugin?.name ?? scope));
}, ({ ran }) => ran);
