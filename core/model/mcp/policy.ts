import { asText, itemsOf, textAt, valueAt } from "../../base/values.ts";
import { expand } from "../servers/variables.ts";
import { type Server, serverId } from "../servers/written.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import { endpointOf, transportOf } from "./config.ts";

/** Gives a variable's value in a session. */
export type Variables = (name: string) => string | undefined;

/** Whether any settings list a name under a key. */
export function isListed(settings: readonly SettingsLayer[], key: string, name: string): boolean {
  return merged(settings, key).includes(name);
}

/** Why `deniedMcpServers` or `allowedMcpServers` keeps a server out, if one does. */
export function policyAgainst(
  server: Server,
  settings: readonly SettingsLayer[],
  variables: Variables,
): string | undefined {
  const endpoint = endpointOf(server.config).map((part) => expand(part, variables));
  const key = transportOf(server.config) === "stdio" ? "serverCommand" : "serverUrl";
  const hasName = (entry: unknown): boolean => textAt(entry, "serverName") === serverId(server);
  function hasEndpoint(entry: unknown): boolean {
    const parts = [valueAt(entry, key) ?? []].flat().map((part) => expand(asText(part), variables));
    if (key === "serverUrl") return parts.length === 1 && urlMatches(parts[0], endpoint[0]);
    return parts.length === endpoint.length && parts.every((part, index) => part === endpoint[index]);
  }
  if (merged(settings, "deniedMcpServers").some((entry) => hasName(entry) || hasEndpoint(entry))) {
    return "it matches `deniedMcpServers`";
  }
  // Older releases hold these to the allowlist too. Where that ends is not known, so they count as loading.
  if (server.scope === "managed") return undefined;
  const managed = settings.filter(({ layer }) => layer === "managed");
  const allowing = managed.some(({ json }) => valueAt(json.value, "allowManagedMcpServersOnly")) ? managed : settings;
  if (!allowing.some(({ json }) => Array.isArray(valueAt(json.value, "allowedMcpServers")))) return undefined;
  const allowed = merged(allowing, "allowedMcpServers");
  if (allowed.some((entry) => valueAt(entry, key) !== undefined)) {
    return allowed.some(hasEndpoint) ? undefined : `it matches no \`${key}\` in \`allowedMcpServers\``;
  }
  return allowed.some(hasName) ? undefined : "it is not in `allowedMcpServers`";
}

function merged(settings: readonly SettingsLayer[], key: string): unknown[] {
  return settings.flatMap(({ json }) => itemsOf(valueAt(json.value, key)));
}

/** A pattern with no path matches every path, and only the path is case-sensitive. */
function urlMatches(pattern: string, url: string): boolean {
  const [[patternOrigin, patternPath], [origin, path]] = [pattern, url].map((text) => {
    const [, start, rest] = /^((?:[^/]*\/\/)?[^/]*)([^]*)/.exec(text)!;
    return [start.toLowerCase().replace(/\.(?=:\d*$|$)/, ""), rest];
  });
  return pattern === "*" || (fits(patternOrigin, origin) && (patternPath === "" || fits(patternPath, path || "/")));
}

function fits(pattern: string, text: string): boolean {
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.slice(position).endsWith(last);
}
