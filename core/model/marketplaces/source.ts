import { replace, safeFix, unsafeFix } from "../../base/edit.ts";
import { nearest } from "../../base/nearest.ts";
import { isWithin } from "../../base/path.ts";
import { code, listed } from "../../base/text.ts";
import { asText, isRecord, textAt, valueAt } from "../../base/values.ts";
import {
  gitUrlWithoutSuffixAccepted,
  marketplaceDotSource,
  marketplacePluginRoot,
  marketplaceSourceTypes,
  sourceOutsideMarketplaceRefused,
} from "../../tables/gates/marketplace.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Flaw } from "../not_loaded.ts";
import type { MarketplaceEntry } from "./marketplace.ts";

/** The types of source, each with the keys that it needs. */
export const REQUIRED_KEYS: ReadonlyMap<string, readonly string[]> = new Map([
  ["github", ["repo"]],
  ["url", ["url"]],
  ["git-subdir", ["url", "path"]],
  ["npm", ["package"]],
  ["pip", ["package"]],
  ["archive", ["url"]],
  ["command", ["command"]],
]);

/** The types that also take `ref` and `sha`. */
export const GIT_TYPES: readonly string[] = ["github", "url", "git-subdir"];

/** Types that a marketplace's own source has, or that people expect, and that a plugin's cannot. */
const LOCAL_TYPES = ["directory", "local", "file", "path", "relative"];

/** Why a release cannot read the source of an entry. */
export function sourceFlaw(entry: MarketplaceEntry, release: Release): Flaw | undefined {
  const source = valueAt(entry.value, "source");
  if (typeof source === "string") return pathFlaw(entry, source, release);
  if (isRecord(source)) return objectFlaw(entry, source, release);
  return {
    extent: entry.json.valueExtent([...entry.path, "source"]),
    reason: source === undefined ? "the entry has no `source`" : "`source` is neither a path nor an object",
    help: 'write the plugin\'s folder, such as `"source": "./kit"`',
  };
}

/** The type of an entry's source, when Muster does not know it although a newer release might. */
export function unknownSourceType({ value }: MarketplaceEntry): string | undefined {
  const type = textAt(value, "source", "source");
  return type === undefined || REQUIRED_KEYS.has(type) || isMistakenType(type) ? undefined : type;
}

/** Advice that names the types of source. */
export const SOURCE_TYPES_HELP = `use ${
  listed([...REQUIRED_KEYS.keys()].filter((type) => type !== "pip").map(code), "or")
}, or a path that starts with \`./\``;

function isMistakenType(type: string): boolean {
  return type === "git" || LOCAL_TYPES.includes(type) ||
    REQUIRED_KEYS.has(type.toLowerCase().replace("_", "-")) || nearest(type, ["git-subdir"]) !== undefined;
}

function pathFlaw({ file, json, path, folder }: MarketplaceEntry, source: string, release: Release): Flaw | undefined {
  const at = (reason: string, help: string): Flaw => ({ extent: json.valueExtent([...path, "source"]), reason, help });
  const inside = "write a path inside the marketplace that starts with `./`, or a source object";
  if (source.startsWith("./")) {
    const isOutside = source.includes("..") && !isWithin(file.at("../..").path, folder!.path);
    if (!isOutside || !release.read(sourceOutsideMarketplaceRefused)) return undefined;
    return at(`the source ${code(source)} lies outside the marketplace`, inside);
  }
  if (source === "." && release.read(marketplaceDotSource)) return undefined;
  const root = /^[^./][^/]*$/.test(source) ? textAt(json.value, "metadata", "pluginRoot") : undefined;
  if (root !== undefined && release.read(marketplacePluginRoot)) return undefined;
  const reason = `the source ${code(source)} does not start with \`./\``;
  const remote = /^(https?:\/\/|git@)/.test(source) ? JSON.stringify({ source: "url", url: source }) : undefined;
  if (!remote && /^(\.\.|[/~]|$)|[:\\]/.test(source)) return at(reason, inside);
  const parts = `${root ?? ""}/${source}`.split("/").filter((part) => part !== "" && part !== ".");
  const meant = `./${parts.join("/")}`;
  const flaw = at(reason, `write ${code(remote ?? meant)}`);
  const edit = replace(flaw.extent, remote ?? JSON.stringify(meant));
  return { ...flaw, fix: (!remote && (root !== undefined || source === ".") ? safeFix : unsafeFix)(edit) };
}

function objectFlaw(entry: MarketplaceEntry, source: Record<string, unknown>, release: Release): Flaw | undefined {
  const at = (key: string | undefined, reason: string, help: string): Flaw => ({
    extent: entry.json.valueExtent([...entry.path, "source", ...key ? [key] : []]),
    reason,
    help,
  });
  const type = textAt(source, "source");
  if (type === undefined || !REQUIRED_KEYS.has(type) && isMistakenType(type)) {
    const reason = type !== undefined
      ? `a plugin's source cannot have the type ${code(type)}`
      : `the source has no \`source\` key to name its type${"type" in source ? ", and `type` is not read" : ""}`;
    const meant = sourceMeant(source);
    const flaw = at(undefined, reason, meant ? `write \`${meant}\`` : SOURCE_TYPES_HELP);
    return meant ? { ...flaw, fix: unsafeFix(replace(flaw.extent, meant)) } : flaw;
  }
  const required = REQUIRED_KEYS.get(type);
  if (!required) return undefined;
  const known = marketplaceSourceTypes.get(type);
  if (known && !release.read(known)) {
    const help = orTarget("use a path, or a source of the type `github` or `url`", type === "pip" ? undefined : known);
    return at(undefined, `the source type ${code(type)} is not one that this release knows`, help);
  }
  const missing = required.find((key) => typeof source[key] !== "string");
  if (missing) {
    return at(missing, `a ${code(type)} source needs a string under ${code(missing)}`, `add ${code(missing)}`);
  }

  const url = asText(source.url);
  if (type === "archive" && !url.startsWith("https://")) {
    return at("url", "an archive's `url` does not start with `https://`", "serve the archive over HTTPS");
  }
  if (type === "url" && !url.endsWith(".git") && !release.read(gitUrlWithoutSuffixAccepted)) {
    return at("url", "the source's `url` does not end in `.git`", orTarget("add `.git`", gitUrlWithoutSuffixAccepted));
  }
  if (!GIT_TYPES.includes(type)) return undefined;
  if (source.ref !== undefined && typeof source.ref !== "string") {
    return at("ref", "`ref` is not a string", "write the branch or tag in quotes");
  }
  if (source.sha !== undefined && !/^[\da-f]{40}$/i.test(asText(source.sha))) {
    return at("sha", "`sha` is not a full commit id", "write all 40 characters, or name a tag under `ref`");
  }
}

/** The JSON of the source that a malformed one stands for, where its keys make that plain. */
function sourceMeant({ source, type, ...rest }: Record<string, unknown>): string | undefined {
  const { path, ...others } = rest;
  const written = asText(source ?? type).toLowerCase();
  const subfolder = typeof path === "string" ? path.replace(/^\.(\/|$)/, "") : "";
  const as = (meant: string, keys: object): string =>
    JSON.stringify({ source: meant, ...keys }, null, 1).replace(/\n ?/g, " ");
  if (["archive", "command", "npm", "pip"].includes(written)) return as(written, rest);
  if (typeof rest.url === "string") {
    return subfolder ? as("git-subdir", { ...rest, path: subfolder }) : as("url", others);
  }
  if (typeof rest.repo === "string" && !subfolder) return as("github", others);
  if (typeof path === "string" && !rest.repo && !/^(\.\.|[/~])/.test(path)) return JSON.stringify(`./${subfolder}`);
}
