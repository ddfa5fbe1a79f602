import { FORK } from "../../core/model/agents/fork.ts";
import { effectivePermissionMode } from "../../core/model/permissions/mode.ts";
import { forkSpawnability } from "../../core/model/session/effective/fork.ts";
import { effectivePlacement } from "../../core/model/session/effective/placement.ts";
import { effectiveTools } from "../../core/model/session/effective/tools.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

/** Gives `predict` the case's session on each release. */
function withSession(predict, extra) {
  return (spec) => {
    const [root, options] = [caseFolder(spec, extra), caseSession(spec)];
    return (release) => {
      const session = { ...resolveSession(root, options, release), env: options.env };
      const agent = (id) => session.agents.find((agent) => agent.id === id);
      const gets = (tool, who, mode = "foreground") => {
        const { value, removed } = effectiveTools(who, session, mode, release);
        return value?.includes(tool) ?? !removed.some(({ value }) => value === tool);
      };
      const placement = (id) => effectivePlacement(agent(id), session, release);
      return predict({ session, agent, gets, placement }, release);
    };
  };
}

const builtIns = ({ agents }) => agents.filter(({ scope }) => scope === "builtin").map(({ id }) => id).sort();

replay(
  "terminal/agents",
  withSession(({ session, agent, gets, placement }, release) => {
    const { value, reason } = placement("plain");
    return {
      builtIn: builtIns(session).join(" "),
      spawnsThatWait: value === "foreground" ? 2 : reason.startsWith("always") ? 0 : 1,
      fork: forkSpawnability(session, release).value,
      glob: [gets("Glob", FORK, "main"), gets("Glob", agent("plain")), gets("Glob", agent("both"))].join(" "),
    };
  }),
  ({ builtIn, spawnsThatWait, fork, glob }) => ({ builtIn, spawnsThatWait, fork, glob }),
);

replay(
  "runtime/headless-defaults",
  withSession(({ session }, release) => forkSpawnability(session, release).value),
  ({ fork }) => fork,
);

replay(
  "terminal/builtins",
  withSession(({ session }) => ({
    builtIns: builtIns(session).length > 0,
    guide: builtIns(session).includes("claude-code-guide"),
  })),
);

replay(
  "terminal/fork-mode",
  withSession((
    { agent, gets, placement },
  ) => [placement("plain").value === "background", gets("Glob", agent("plain"))]),
  ({ askedToWait, globWithoutBash }) => [askedToWait === "background", globWithoutBash],
);

const TRUSTED = JSON.stringify({ projects: { "/case/project": { hasTrustDialogAccepted: true } } });

replay(
  "terminal/trust",
  withSession(({ agent }) => agent("kit:a") !== undefined, { "home/.claude.json": TRUSTED }),
  ({ pluginHook }) => pluginHook,
);

const leadMode = ({ session, agent }, release) =>
  effectivePermissionMode(agent("lead"), session, "main", release).value;

replay(
  "terminal/main-agent",
  withSession((it, release) => ({
    prompt: it.session.main.id === "lead",
    limitsTools: !it.gets("Write", it.agent("lead"), "main"),
    mode: leadMode(it, release),
  })),
);

replay("terminal/main-agent-flag", withSession((it, release) => leadMode(it, release) === "acceptEdits"));
