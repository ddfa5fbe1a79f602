import { nearest } from "../../base/nearest.ts";
import { code } from "../../base/text.ts";
import { isRecord, itemsOf, textAt, valueAt } from "../../base/values.ts";
import * as gates from "../../tables/gates/mcp.ts";
import type { Release } from "../../tables/releases/release.ts";
import { type ConfigFlaw, launchFlaws, mistyped, notStrings, typeOf } from "../servers/config_flaws.ts";

const REMOTE_TYPES = ["http", "sse", "ws"];
/** The values of a server's `type`. */
export const TRANSPORTS: readonly string[] = ["stdio", ...REMOTE_TYPES];
/** Claude Code writes these itself, for an editor, the SDK or claude.ai. */
const INTERNAL_TYPES = ["sdk", "sse-ide", "ws-ide", "claudeai-proxy"];
/** What other clients call `url`. */
const URL_KEYS = ["serverUrl", "httpUrl", "baseUrl"];

/** How Claude Code talks to a server: `stdio`, `http`, `sse` or `ws`. */
export function transportOf(config: unknown): string {
  const type = textAt(config, "type") ?? "stdio";
  return type === "streamable-http" ? "http" : type;
}

/** What a server connects to: its URL, or its command and arguments. */
export function endpointOf(config: unknown): string[] {
  if (transportOf(config) !== "stdio") return [textAt(config, "url") ?? ""];
  return [textAt(config, "command") ?? "", ...itemsOf(valueAt(config, "args")).map(String)];
}

/** The keys that Claude Code reads in a server of this transport. */
export function keysOf(config: unknown): string[] {
  const own = transportOf(config) === "stdio"
    ? ["command", "args", "env"]
    : ["url", "headers", "headersHelper", "oauth"];
  return ["type", "timeout", "alwaysLoad", ...own];
}

/** Why a release rejects the configuration of an MCP server. */
export function mcpFlaws(config: unknown, release: Release): ConfigFlaw[] {
  if (!isRecord(config)) {
    const advice = "remove it; every key here must be a server";
    return [{ path: [], reason: `it is ${typeOf(config)}, not an object`, advice, repair: "remove" }];
  }
  const { type } = config;
  if (INTERNAL_TYPES.includes(type as string)) return [];
  const urlKey = ["url", ...URL_KEYS].find((key) => config[key] !== undefined);
  const isRemote = REMOTE_TYPES.includes(transportOf(config)) || (config.command === undefined && urlKey !== undefined);
  return [
    ...typeFlaws(config, isRemote ? likelyType(config, urlKey) : "stdio"),
    ...isRemote ? remoteFlaws(config, urlKey) : launchFlaws(config),
    ...mistyped(config, ["alwaysLoad"], "a boolean").filter(() => release.read(gates.alwaysLoadChecked)),
  ];
}

function likelyType(config: Record<string, unknown>, urlKey = "url"): string {
  const stated = (textAt(config, "type") ?? textAt(config, "transport"))?.toLowerCase() ?? "";
  if (REMOTE_TYPES.includes(stated)) return stated;
  const url = textAt(config, urlKey) ?? "";
  return /^wss?:/.test(url) ? "ws" : /\/sse\/?(\?|$)/.test(url) ? "sse" : "http";
}

function typeFlaws({ type }: Record<string, unknown>, meant: string): ConfigFlaw[] {
  if (type === meant || (type === undefined && meant === "stdio")) return [];
  const flaw = { path: ["type"], advice: `set \`type\` to \`${meant}\``, repair: { value: meant } };
  if (type === undefined) return [{ ...flaw, reason: "it has a URL but no `type`, so it is read as a stdio server" }];
  if (type === "stdio") return [{ ...flaw, reason: "it has a URL and no `command`, but its `type` is `stdio`" }];
  if (type !== "streamable-http") {
    const written = typeof type === "string" ? code(type) : typeOf(type);
    return [{ ...flaw, reason: `its \`type\` is ${written}, not \`stdio\`, \`http\`, \`sse\` or \`ws\`` }];
  }
  return [];
}

function remoteFlaws(config: Record<string, unknown>, urlKey: string | undefined): ConfigFlaw[] {
  const written = urlKey ?? nearest("url", Object.keys(config));
  const noUrl: ConfigFlaw = written
    ? {
      path: [written],
      reason: "it has no `url`",
      advice: `rename ${code(written)} to \`url\``,
      repair: { key: "url" },
    }
    : {
      path: ["url"],
      reason: "it has no `url`",
      advice: "add the server's `url`, or remove `type` to run a `command`",
    };
  return [
    ...urlKey === "url" ? mistyped(config, ["url"], "a string") : [noUrl],
    ...notStrings(config, "headers", "an object"),
    ...mistyped(config, ["headersHelper"], "a string"),
    ...transportOf(config) === "ws" ? [] : [
      ...mistyped(config, ["oauth"], "an object"),
      ...mistyped(config, ["oauth", "callbackPort"], "a number"),
    ],
  ];
}
