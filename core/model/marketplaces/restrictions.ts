import { itemsOf, textAt, valueAt } from "../../base/values.ts";
import { RE2JS } from "../../syntax/linear_regexp.ts";
import { marketplaceOwnerWildcard } from "../../tables/gates/install.ts";
import type { Release } from "../../tables/releases/release.ts";
import { SETTINGS_KEYS } from "../../tables/settings_keys.ts";
import { isTooNew } from "../settings/keys.ts";
import type { SettingsLayer } from "../settings/settings.ts";

/** The managed setting that bars a marketplace, and the settings that hold it. */
export interface Restriction {
  readonly key: string;
  readonly from: SettingsLayer;
}

/** What in managed settings bars a marketplace with this `source`, if anything does. The rules are the documented ones. */
export function restrictionOn(
  source: unknown,
  settings: readonly SettingsLayer[],
  release: Release,
): Restriction | undefined {
  const listsOf = (key: string) =>
    settings.filter(({ layer, json }) => layer === "managed" && Array.isArray(valueAt(json.value, key)))
      .map((from) => ({ key, from, entries: itemsOf(valueAt(from.json.value, key)) }));
  const blocking = listsOf("blockedMarketplaces")
    .find(({ entries }) => entries.some((entry) => blocks(entry, source, release)));
  const allowing = [
    ...listsOf("strictKnownMarketplaces"),
    ...listsOf("allowedMarketplaces").filter(() => !isTooNew(SETTINGS_KEYS.get("allowedMarketplaces")!, release)),
  ];
  const isAllowed = allowing.some(({ entries }) => entries.some((entry) => allows(entry, source, release)));
  const found = blocking ?? (isAllowed ? undefined : allowing[0]);
  return found && { key: found.key, from: found.from };
}

function allows(entry: unknown, source: unknown, release: Release): boolean {
  const agree = (...keys: string[]): boolean => keys.every((key) => valueAt(entry, key) === valueAt(source, key));
  if (matchesPattern(entry, source) || agree("source", "repo", "url", "package", "ref", "path")) return true;
  return agree("source", "ref") && (valueAt(entry, "path") === undefined || agree("path")) &&
    coversOwner(textAt(entry, "repo"), textAt(source, "repo"), release);
}

/** An entry without a `ref` or a `path` blocks them all, and a repository on GitHub is blocked in any spelling. */
function blocks(entry: unknown, source: unknown, release: Release): boolean {
  if (matchesPattern(entry, source)) return true;
  const covers = (key: string): boolean => [undefined, valueAt(source, key)].includes(valueAt(entry, key));
  const [listed, repo] = [githubRepo(entry), githubRepo(source)];
  const isSame = listed === undefined
    ? valueAt(entry, "source") === valueAt(source, "source") && ["url", "package"].every(covers)
    : listed === repo || coversOwner(listed, repo, release);
  return isSame && ["ref", "path"].every(covers);
}

function coversOwner(listed: string | undefined, repo: string | undefined, release: Release): boolean {
  return repo !== undefined && listed === `${repo.split("/")[0]}/*` && release.read(marketplaceOwnerWildcard);
}

function matchesPattern(entry: unknown, source: unknown): boolean {
  const kind = textAt(entry, "source");
  if (kind !== "hostPattern" && kind !== "pathPattern") return false;
  const isLocal = ["file", "directory"].includes(textAt(source, "source") ?? "");
  const subject = kind === "hostPattern" ? addressOf(source)?.host : isLocal ? textAt(source, "path") : undefined;
  const pattern = textAt(entry, kind);
  try {
    return subject !== undefined && pattern !== undefined && RE2JS.compile(pattern).matcher(subject).find();
  } catch {
    return false;
  }
}

function githubRepo(source: unknown): string | undefined {
  const address = addressOf(source);
  return address?.host === "github.com" ? address.path.replace(/(?:\.git)?\/?$/, "").toLowerCase() : undefined;
}

function addressOf(source: unknown): { host: string; path: string } | undefined {
  if (textAt(source, "source") === "github") return { host: "github.com", path: textAt(source, "repo") ?? "" };
  const url = textAt(source, "url") ?? "";
  const parts = /^\w+:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?\/?(.*)$/.exec(url) ?? /^[^@/]+@([^:/]+):(.*)$/.exec(url);
  return parts ? { host: parts[1].toLowerCase(), path: parts[2] } : undefined;
}
