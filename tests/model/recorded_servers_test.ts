import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

const MODEL = { ANTHROPIC_BASE_URL: "http://127.0.0.1:4000" };

/** Predicts a case's value from the session that it starts. */
const fromSession = (predict) => (spec) => {
  const [root, options] = [caseFolder(spec), caseSession(spec)];
  return (release) =>
    predict(resolveSession(root, { ...options, env: { ...options.env, ...MODEL } }, release), release);
};

const ids = ({ loaded }) => loaded.map(({ id }) => id).sort();

replay("mcp/policy", fromSession((session) => ids(session.mcpServers())));
