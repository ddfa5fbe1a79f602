import { resolveSession } from "../../core/model/session/session.ts";
import { agentServerFlaws } from "../../core/model/mcp/agent_servers.ts";
import { unexpandedIn } from "../../core/model/servers/variables.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

const MODEL = { ANTHROPIC_BASE_URL: "http://127.0.0.1:4000" };

/** Predicts a case's value from the session that it starts. */
const fromSession = (predict) => (spec) => {
  const [root, options] = [caseFolder(spec), caseSession(spec)];
  return (release) =>
    predict(resolveSession(root, { ...options, env: { ...options.env, ...MODEL } }, release), release);
};

const ids = (servers) => servers.map(({ id }) => id).sort();
const pluginNames = ({ plugins }) => plugins.map(({ name }) => name).sort();

replay("mcp/policy", fromSession((session) => ids(session.mcpServers().loaded)));

replay("mcp/managed-allowlist", fromSession((session) => ids(session.mcpServers().loaded)));

replay("mcp/managed", fromSession((session) => ids(session.mcpServers().loaded)));

// What is left as written depends on the environment, on a shell or on the server itself.
const UNDECIDED = /\.(unset|tilde|env|cwd|pwd|relative)$/;

replay(
  "mcp/expansion",
  fromSession((session, release) =>
    session.mcpServers().loaded.filter((server) =>
      unexpandedIn(server, release).some(({ kind }) => kind !== "default-wins")
    )
      .map(({ config }) => config.args[0]).filter((name) => name !== "-c").sort()
  ),
  (value) => Object.keys(value).filter((name) => /[$%]/.test(value[name]) && !UNDECIDED.test(name)),
);

replay(
  "mcp/agents",
  fromSession(({ agents }, release) =>
    agents.filter(({ file, fields }) => file && agentServerFlaws(fields.get("mcpServers"), release).length === 0)
      .map(({ id }) => id)
  ),
  ({ agents, started }) => agents.filter((id) => started.includes(id)),
);

replay(
  "lsp/servers",
  fromSession((session) => ({
    started: session.lspServers().loaded.filter(({ config }) => config.args[0] === "/case/lsp.cjs")
      .map(({ config }) => config.args[1]).sort(),
    plugins: pluginNames(session).filter((name) => name.endsWith("inline")),
  })),
  ({ started, plugins }) => ({ started, plugins }),
);

replay(
  "mcp/entries",
  fromSession((session, release) => {
    const { loaded } = session.mcpServers();
    const expands = (name) => unexpandedIn(loaded.find((server) => server.name === name), release).length === 0;
    return { servers: ids(loaded), data: expands("data"), project: expands("project") };
  }),
);

// On some releases no server starts at all, so only the two keys are compared.
replay(
  "lsp/restart-keys",
  fromSession((session) => session.lspServers().loaded.map(({ name }) => name).filter((name) => name !== "plain")),
  (started) => started.filter((name) => name !== "plain"),
);
