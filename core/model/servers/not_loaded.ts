import { type Edit, type Fix, replace, unsafeFix } from "../../base/edit.ts";
import { lineAt } from "../../base/position.ts";
import { code } from "../../base/text.ts";
import { valueAt } from "../../base/values.ts";
import { faultHelp } from "../../syntax/json.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import type { NotLoaded } from "../not_loaded.ts";
import type { ConfigFlaw } from "./config_flaws.ts";
import type { Server, ServerMap } from "./written.ts";

/**
 * Why servers do not load.
 *
 * - `file`: the whole file is rejected. `invalid`: one server's configuration is.
 * - `collateral`: another server in its file is invalid. `shadowed`: a stronger server takes its place.
 * - `blocked`: a setting or managed policy keeps it out.
 */
export interface ServerNotLoaded extends NotLoaded<"file" | "invalid" | "collateral" | "shadowed" | "blocked"> {
  /** Absent when it is the whole file. */
  readonly server?: Server;
}

/** The servers that load, and why the others do not. */
export interface LoadedServers<T extends Server = Server> {
  readonly loaded: readonly T[];
  readonly notLoaded: readonly ServerNotLoaded[];
}

/** A server that does not load, for a reason that lies outside its configuration. */
export function leftOut(server: Server, kind: ServerNotLoaded["kind"], reason: string): ServerNotLoaded {
  return { file: server.file, server, kind, reason, extent: server.json.keyExtent(server.path) };
}

/** The result for a file that is not JSON, if it is not. */
export function unparsed({ file, json: { fault } }: ServerMap): LoadedServers | undefined {
  return fault && {
    loaded: [],
    notLoaded: [{ file, kind: "file", extent: fault.extent, reason: `it has ${fault.what}`, help: faultHelp(fault) }],
  };
}

/** A server that does not load because of a flaw in its configuration. */
export function invalid(server: Server, flaw: ConfigFlaw): ServerNotLoaded {
  const { json, path, config } = server;
  const isPresent = flaw.path.length > 0 && valueAt(config, ...flaw.path) !== undefined;
  return {
    ...leftOut(server, "invalid", flaw.reason),
    ...isPresent && { extent: json.keyExtent([...path, ...flaw.path]) },
    help: orTarget(flaw.advice, flaw.worksWith),
    fix: fixOf(server, flaw, isPresent),
  };
}

/** Splits a file's servers by their flaws. `costsAll` says whether an invalid one takes the others with it. */
export function sift(
  servers: readonly Server[],
  flawsOf: (server: Server) => ConfigFlaw[],
  costsAll: () => boolean,
): LoadedServers {
  const notLoaded = servers.flatMap((server) => flawsOf(server).map((flaw) => invalid(server, flaw)));
  const rejected = new Set(notLoaded.map(({ server }) => server));
  const valid = servers.filter((server) => !rejected.has(server));
  if (notLoaded.length === 0 || valid.length === 0 || !costsAll()) return { loaded: valid, notLoaded };
  const reason = `${code(notLoaded[0].server!.name)} in the same file is invalid`;
  return { loaded: [], notLoaded: [...notLoaded, ...valid.map((server) => leftOut(server, "collateral", reason))] };
}

/** Joins results that are given weakest first. Of the servers with one name, the last wins. */
export function lastWins(results: readonly LoadedServers[]): LoadedServers {
  const all = results.flatMap(({ loaded }) => loaded);
  const winners = new Map(all.map((server) => [server.name, server]));
  const shadowed = all.filter((server) => winners.get(server.name) !== server).map((server) => {
    const { scope, file } = winners.get(server.name)!;
    return leftOut(server, "shadowed", `the ${scope} server of that name in ${file.name} takes precedence`);
  });
  return { loaded: [...winners.values()], notLoaded: [...results.flatMap(({ notLoaded }) => notLoaded), ...shadowed] };
}

function fixOf(server: Server, { path: inner, repair }: ConfigFlaw, isPresent: boolean): Fix | undefined {
  if (!repair) return undefined;
  const { json } = server;
  const path = [...server.path, ...inner];
  if (repair === "remove") return unsafeFix(...json.removal(path));
  if ("key" in repair) return unsafeFix(replace(json.keyExtent(path), JSON.stringify(repair.key)));
  const value = JSON.stringify(repair.value);
  return unsafeFix(isPresent ? replace(json.valueExtent(path), value) : firstMember(server, `"${inner[0]}": ${value}`));
}

function firstMember({ json, path }: Server, member: string): Edit {
  const [{ start }] = json.memberExtents(path);
  const before = json.text.slice(lineAt(json.text, start).start, start);
  return { start, end: start, text: `${member},${before.trim() === "" ? `\n${before}` : " "}` };
}
