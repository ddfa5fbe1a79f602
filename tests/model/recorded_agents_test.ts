import { declaredTools } from "../../core/model/agents/agent.ts";
import { lookUpSubagentType } from "../../core/model/agents/lookup.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

/** Replays a case whose value is a function of its one session. */
function replaySession(name, observe, { extra = {}, recorded = undefined } = {}) {
  replay(name, (spec) => {
    const folder = caseFolder(spec, extra);
    return (release) => observe(resolveSession(folder, caseSession(spec), release), spec, release);
  }, recorded);
}

const idsOf = (agents) => agents.map(({ id }) => id).sort();
const own = (session) => session.agents.filter(({ scope }) => scope !== "builtin");
const mapKeys = (spec, valueOf) =>
  Object.fromEntries(Object.keys(spec.seen[0].value).map((key) => [key, valueOf(key)]));
const toolsOf = (agent) => agent ? declaredTools(agent)?.join(", ") ?? "All tools" : null;

replaySession("agents/identifiers", (session) => {
  const ids = idsOf(own(session)).map((id) => id.replace(/l{256,}/, (run) => `l*${run.length}`)).sort();
  return { project: ids.filter((id) => !id.startsWith("p:")), plugin: ids.filter((id) => id.startsWith("p:")) };
});

replaySession("agents/frontmatter-syntax", (session, spec) => {
  const told = (id) => {
    const agent = session.agents.find((agent) => agent.id === id);
    return agent ? `${agent.description} (Tools: ${toolsOf(agent)})`.replace(" (Tools: All tools)", "") : null;
  };
  return mapKeys(spec, (key) => [told(key), told(`p:${key}-n`) ?? `BY FILE NAME: ${told(`p:${key}`)}`]);
}, {
  // The oldest releases word "every tool" as `*` to the model. Muster predicts the tools, not the wording.
  recorded: (value) => JSON.parse(JSON.stringify(value).replaceAll(" (Tools: *)", "")),
});

replaySession(
  "agents/frontmatter-values",
  (session, spec) =>
    mapKeys(spec, (key) => [key, `p:${key}-n`].map((id) => toolsOf(session.agents.find((agent) => agent.id === id)))),
);

replaySession("agents/plugin-manifest", (session) => idsOf(own(session)).join(" "));

replaySession("agents/builtins", (session) => idsOf(session.agents).join(" "));

replaySession("agents/no-repo", (session) => idsOf(own(session)));

replaySession("agents/precedence", (session) =>
  Object.fromEntries(
    session.agents.filter(({ id, scope }) => scope !== "builtin" || id === "Explore" || id === "general-purpose")
      .map(({ id, scope, description }) => [id, scope === "builtin" ? "built-in" : description]),
  ));

replaySession(
  "agents/subagent-type-lookup",
  (session, spec, release) => mapKeys(spec, (type) => lookUpSubagentType(type, idsOf(session.agents), release) ?? null),
);

// The links that the case's set-up script makes.
const links = Object.fromEntries([
  ...["project/.claude/agents", "plug/agents"].flatMap((folder) => [
    [`${folder}/link.md`, "/case/store/file.md"],
    [`${folder}/linked`, "/case/store/folder"],
    [`${folder}/broken.md`, "/case/store/gone.md"],
    [`${folder}/loop`, "."],
  ]),
  ["plug/agents/inner-link.md", "../lib/inner.md"],
  ["plug/agents/inner-dir", "../lib/dir"],
  ["home/.claude/agents", "/case/store/whole"],
  ["plug2/agents", "/case/store/whole"],
].map(([path, link]) => [path, { link }]));

replaySession("agents/symlinks", (session) => idsOf(own(session)).join(" "), { extra: links });

replay("agents/agent-flag", (spec) => (release) =>
  mapKeys(spec, (agent) => {
    const { main } = resolveSession(caseFolder(spec), { ...caseSession(spec), agent }, release);
    return main.id ?? { "default-prompt": "default prompt", exit: "exit 1" }[main.outcome];
  }));

replay("agents/builtin-switches", (spec) => (release) => {
  const ids = (args) => idsOf(resolveSession(caseFolder(spec), caseSession(spec, args), release).agents);
  const gone = (left) => left.length ? ids([]).filter((id) => !left.includes(id)).join(" ") : "all";
  return {
    removedByExplorePlanSwitch: gone(ids(spec.commands[0])),
    removedByBuiltinSwitch: gone(ids(spec.commands[1])),
  };
});

replaySession(
  "plugins/plugin-dir-flag",
  (session) =>
    session.skipped.some(({ reason }) => reason.includes("no --plugin-dir"))
      ? "no flag"
      : idsOf(own(session)).includes("kit:a"),
);
