import { lookUpSubagentType } from "../../core/model/agents/lookup.ts";
import { canBeMain, deniedTools, effectiveSpawnability } from "../../core/model/permissions/deny_rules.ts";
import { effectivePermissionMode } from "../../core/model/permissions/mode.ts";
import { fieldEffect } from "../../core/model/session/effective/fields.ts";
import { effectiveHooks } from "../../core/model/session/effective/hooks.ts";
import {
  effectiveConcurrency,
  effectiveDepth,
  effectiveSessionCap,
} from "../../core/model/session/effective/limits.ts";
import { effectiveModel } from "../../core/model/session/effective/model.ts";
import { effectiveTools } from "../../core/model/session/effective/tools.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

const FOREGROUND = "foreground";
const mapKeys = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]));

/** One run of a case, as a function of the release. `without` stands in for `--setting-sources`. */
function run(spec, args = spec.args, without = []) {
  const files = Object.fromEntries(Object.entries(spec.files ?? {}).filter(([name]) => !without.includes(name)));
  const root = caseFolder({ ...spec, files });
  const options = caseSession(spec, args);
  return (release) => {
    const session = { ...resolveSession(root, options, release), env: options.env };
    const agent = (id) => session.agents.find((agent) => agent.id === id);
    return {
      session,
      agent,
      tools: (id, mode = FOREGROUND) => effectiveTools(agent(id), session, mode, release),
      model: (id, call) => effectiveModel(agent(id), session, FOREGROUND, release, call).value,
      // The harness starts a case's session with `--permission-mode default`.
      mode: (id, parent = "default") => effectivePermissionMode(agent(id), session, FOREGROUND, release, parent).value,
      field: (id, field) => fieldEffect(field, agent(id), session, FOREGROUND, release),
      ownHooks: (id) =>
        effectiveHooks(agent(id), session, FOREGROUND, release).filter(({ file }) => file === agent(id).file),
      spawns(type) {
        const id = lookUpSubagentType(type, session.agents.map(({ id }) => id), release);
        return id !== undefined && effectiveSpawnability(agent(id), session, release).value;
      },
    };
  };
}

/** The spawns that the script's main thread makes first, as pairs of the prompt's label and the type. */
const calls = (spec) => spec.script[0].replies[0].map(({ input }) => [input.prompt.slice(1, -1), input.subagent_type]);
const both = (key) => [key, `p:${key}-n`];

replay("agents/effective-tools", (spec) => {
  const start = run(spec);
  return (release) => {
    const { tools } = start(release);
    return mapKeys(Object.keys(spec.seen[0].value), (key) =>
      both(key).map((id) => {
        const { value, starts } = tools(id);
        return !starts ? "not started" : value === null ? "all" : value.toSorted().join() || "none";
      }));
  };
});

replay("agents/field-effects", (spec) => {
  const start = run(spec);
  return (release) => {
    const { model, mode, field, ownHooks } = start(release);
    const applies = (name) => (id) => field(id, name).applies;
    const works = {
      model: (id) => model(id) === "haiku",
      modelcase: (id) => model(id) === "haiku",
      modelid: (id) => model(id) === "my-model-1",
      effort: applies("effort"),
      opuseffort: applies("effort"),
      turns: applies("maxTurns"),
      skills: applies("skills"),
      memory: applies("memory"),
      mode: (id) => mode(id) === "acceptEdits",
      hooks: (id) => ownHooks(id).length === 1,
      omit: applies("omitClaudeMd"),
    };
    return mapKeys(Object.keys(works), (key) => both(key).map((id) => works[key](id)));
  };
});

replay("runtime/subagent-tools", (spec) => {
  const start = run(spec);
  return (release) => {
    const { tools } = start(release);
    const offered = ({ starts, value }) => starts ? value.toSorted().join(" ") : null;
    return {
      ...Object.fromEntries(calls(spec).map(([label, id]) => [label, offered(tools(id))])),
      nestSpawnsUnlisted: tools("nest").value.includes("Agent"),
      mainHasGlob: !tools("general-purpose", "main").removed.some(({ value }) => value === "Glob"),
    };
  };
});

replay("runtime/subagent-model", (spec) => {
  const runs = { unset: run(spec), set: run(spec, spec.commands[0]), inh: run(spec, spec.commands[1]) };
  return (release) =>
    mapKeys(Object.keys(runs), (key) => {
      const { model } = runs[key](release);
      return [model("plain"), model("pinned"), model("pinned", "opus"), model("inherits"), model("Explore")]
        .map((name) => name === "claude-env-1" ? "env" : name ?? "sonnet").join(" ");
    });
});

replay("runtime/agent-permission-fields", (spec) => {
  const start = run(spec);
  return (release) => {
    const { mode, field } = start(release);
    // The case's project folder was never trusted.
    const holds = (id, name) => field(id, name).applies && !field(id, name).needsTrust;
    const working = (id) =>
      [
        ...mode(id) === "acceptEdits" ? ["permissionMode"] : [],
        ...["hooks", "mcpServers"].filter((name) => holds(id, name)),
      ]
        .join(" ");
    return {
      user: working("user"),
      project: working("project"),
      plugin: working("kit:plugin"),
      "default-bypass": mode("bypass"),
      "default-dontAsk": mode("strict"),
      "acceptEdits-none": mode("plain", "acceptEdits"),
      "acceptEdits-dontAsk": mode("strict", "acceptEdits"),
    };
  };
  // Left out: whether the write went through. Muster names the mode, and does not judge single calls.
}, (value) => mapKeys(Object.keys(value), (key) => value[key].replace(/ (wrote|refused)$/, "")));

replay("runtime/deny-rules", (spec) => {
  const start = run(spec);
  return (release) => {
    const { spawns } = start(release);
    return calls(spec).filter(([, type]) => spawns(type)).map(([label]) => label);
  };
});

const PROJECT = "project/.claude/settings.json";
const LOCAL = "project/.claude/settings.local.json";

replay("runtime/deny-whole-tool", (spec) => {
  const runs = {
    agent: run(spec),
    task: run(spec, spec.commands[0], [PROJECT]),
    star: run(spec, spec.commands[1], [PROJECT]),
  };
  return (release) =>
    mapKeys(Object.keys(runs), (key) => {
      const { session, spawns } = runs[key](release);
      return [!deniedTools(session, release).some(({ value }) => value === "Agent"), spawns("general-purpose")];
    });
});

replay("runtime/limit-values", (spec) => {
  const runs = {
    str: run(spec, spec.args, [LOCAL]),
    num: run(spec, spec.commands[0], [PROJECT]),
    zero: run(spec, spec.commands[1], [PROJECT, LOCAL]),
    word: run(spec, spec.commands[2], [PROJECT, LOCAL]),
  };
  return (release) =>
    mapKeys(Object.keys(runs), (key) => {
      const { session, spawns } = runs[key](release);
      const atOnce = effectiveConcurrency(session, release).value ?? Infinity;
      return [effectiveDepth(session, release).value, Math.min(4, atOnce), !spawns("canary")];
    });
});

replay("runtime/default-spawn-depth", (spec) => {
  const start = run(spec);
  return (release) => effectiveDepth(start(release).session, release).value;
});

replay("runtime/default-spawn-limits", (spec) => {
  const start = run(spec);
  return (release) => Math.min(66, effectiveConcurrency(start(release).session, release).value ?? Infinity);
  // Left out: which event a refused spawn fires. It does not depend on any file.
}, ({ ran }) => ran);

replay("runtime/session-spawn-cap", (spec) => {
  const start = run(spec);
  return (release) => Math.min(4, effectiveSessionCap(start(release).session, release).value ?? Infinity);
});

replay("runtime/main-agent-allowlist", (spec) => {
  const start = run(spec);
  return (release) => calls(spec).map(([, type]) => type).filter(start(release).spawns);
  // Left out: agentType and agentId. They are fields of a hook's input, which the resolver does not build.
}, ({ ran }) => ran);

replay("runtime/main-agent-spelling", (spec) => {
  const runs = { task: run(spec, spec.commands[0]), agent: run(spec) };
  return (release) =>
    mapKeys(Object.keys(runs), (key) => {
      const { agent, tools, spawns } = runs[key](release);
      return {
        prompt: canBeMain(agent(`kit:${key}`), release),
        limitsTools: tools(`kit:${key}`, "main").value !== null,
        ran: ["kit:b", "kit:c"].filter(spawns).join(" "),
      };
    });
});

replay("runtime/tool-corners", (spec) => {
  const start = run(spec);
  return (release) => {
    const { session, agent, tools } = start(release);
    const offered = ({ starts, value, removed }) =>
      !starts ? null : value?.toSorted().join(" ") ?? !removed.some(({ value }) => value === "Glob");
    return {
      ...mapKeys(calls(spec).map(([, id]) => id), (id) => offered(tools(id, id === "background" ? id : FOREGROUND))),
      lead: offered(tools("lead", "main")),
      leadModel: effectiveModel(agent("lead"), session, "main", release).value,
      leadMode: effectivePermissionMode(agent("lead"), session, "main", release).value,
    };
  };
});

replay("agents/spawn-list-arrival", (spec) => {
  const start = run(spec);
  return (release) => {
    const { tools, spawns } = start(release);
    return { ran: ["a", "b"].filter(spawns).join(""), hasTool: tools("lead", "main").value.includes("Agent") };
  };
}, (ran) => ({ ran, hasTool: ran !== "" }));
