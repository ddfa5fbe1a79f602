import { UsageError } from "../../base/errors.ts";
import { sameData } from "../../base/same_data.ts";
import { code } from "../../base/text.ts";
import { valueAt } from "../../base/values.ts";
import { loweringFor } from "../../generate/derived/derive.ts";
import { serverNotes } from "../../generate/derived/servers.ts";
import { setInSpec } from "../../generate/spec/edit.ts";
import { hasGuard, SPEC_FILE } from "../../generate/spec/spec.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { credentialsIn } from "../../syntax/credentials.ts";
import { requiredSpec } from "../sync/sync.ts";
import { type Addition, requireName } from "./addition.ts";

/** Options for {@link addMcpServer}. It takes either `command` or `url`. */
export interface AddMcpServerOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** What starts a stdio server: a program and its arguments, with quotes around any that contains a space. */
  readonly command?: string;
  /** Environment variables for a stdio server. */
  readonly env?: Readonly<Record<string, string>>;
  /** The address of an HTTP server. */
  readonly url?: string;
  /** Request headers for an HTTP server. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Who may call it: full ids, in which `*` matches any text, or `main`. Default: everyone. */
  readonly agents?: readonly string[];
}

type Server = Record<string, unknown>;

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const SECRET_NAME = /(?:token|secret|password|api[_-]?key|authorization)$/i;

/**
 * A new MCP server, under the spec's `mcp`.
 *
 * @throws {UsageError} when the name is unusable or taken, or the server is incomplete or has a literal credential.
 */
export function addMcpServer(source: Source, name: string, options: AddMcpServerOptions): Addition {
  const folder = Entry.open(source, options.dir);
  const spec = requiredSpec(folder);
  const { command, url, agents } = options;
  requireName(name, `the server's name ${code(name)}`);
  if ((command === undefined) === (url === undefined)) {
    throw new UsageError("give either --command for a stdio server, or --url for an HTTP server");
  }
  refuseCredentials(options);
  if (agents?.length === 0) throw new UsageError("the list of agents is empty");
  if (agents && !hasGuard(spec)) {
    throw new UsageError(`only the guard limits who calls a server, and \`guard.enabled\` is false in ${SPEC_FILE}`);
  }
  const server = {
    ...url === undefined ? stdioServer(command!, options) : httpServer(url, options),
    ...agents && { agents },
  };
  const existing = valueAt(spec.mcp, name) ?? valueAt(spec.manifest, "mcpServers", name);
  if (existing !== undefined && !sameData(valueAt(spec.mcp, name), server)) {
    throw new UsageError(`${SPEC_FILE} already has a server called ${code(name)}; edit it, or choose another name`);
  }
  return {
    files: { [SPEC_FILE]: setInSpec(folder.at(SPEC_FILE).text!, ["mcp", name], server) },
    path: SPEC_FILE,
    id: `plugin:${spec.name}:${name}`,
    notes: serverNotes({ ...spec, mcp: { [name]: server } }, loweringFor(folder, spec)),
  };
}

function stdioServer(line: string, { env = {}, headers = {} }: AddMcpServerOptions): Server {
  if (Object.keys(headers).length > 0) throw new UsageError("--header is for a server with --url; use --env");
  if (line.replace(WORD, "").trim()) throw new UsageError("a quote in the command is not closed");
  const words = line.match(WORD) ?? [];
  if (words.some((word, index) => /^(?:&&?|\|\|?|;|\d?[<>].*)$/.test(word) || index === 0 && /^\w+=/.test(word))) {
    throw new UsageError("Claude Code starts a server without a shell; set variables with --env, or start a script");
  }
  const [command, ...args] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (!command) throw new UsageError("the command is empty");
  return { command, ...args.length > 0 && { args }, ...Object.keys(env).length > 0 && { env } };
}

function httpServer(url: string, { env = {}, headers = {} }: AddMcpServerOptions): Server {
  if (Object.keys(env).length > 0) throw new UsageError("--env is for a server with --command; use --header");
  if (!/^(?:https?:\/\/[^\s/]|\$\{)\S*$/.test(url)) {
    throw new UsageError("the URL must start with https:// or http://, and have no spaces");
  }
  return { type: "http", url, ...Object.keys(headers).length > 0 && { headers } };
}

/** The message names the place of a credential, and never its value. */
function refuseCredentials({ command = "", url = "", env, headers }: AddMcpServerOptions): void {
  const named = Object.entries({ ...env, ...headers }).find(([name, value]) =>
    SECRET_NAME.test(name) && !value.includes("${") || credentialsIn(JSON.stringify({ [name]: value })).length > 0
  );
  const place = named
    ? `the value of ${code(named[0])}`
    : credentialsIn(command).length > 0
    ? "part of the command"
    : credentialsIn(url).length > 0 && "part of the URL";
  if (!place) return;
  throw new UsageError(
    `${place} looks like a credential, and everyone who gets the plugin could read it. Write \`\${VAR}\` in its place, ` +
      "in single quotes so that your shell leaves it as it is; Claude Code fills it in from each person's environment.",
  );
}
