import process from "node:process";
import registryUrl from "registry-url";
import { UsageError } from "../../core/base/mod.ts";

const SCOPE = "@anthropic-ai";
const PACKAGE = `${SCOPE}/claude-code`;

/** Where a release can be had, and the hash that it must have. */
export interface Tarball {
  readonly tarball: string;
  readonly integrity: string;
}

type Versions = Readonly<Record<string, { dist: Tarball; optionalDependencies?: Record<string, string> }>>;

const asked = new Map<string, Promise<Versions>>();

/** Every version of Claude Code in the registry that npm is set to use, in no order. */
export async function publishedVersions(): Promise<string[]> {
  return Object.keys(await versionsOf(PACKAGE));
}

/** The package that holds a release's program: its own, or that of the binary for this machine. */
export async function tarballOf(version: string): Promise<Tarball> {
  const own = (await versionsOf(PACKAGE))[version];
  const native = `${PACKAGE}-linux-${process.arch}`;
  const binary = own?.optionalDependencies?.[native];
  const found = binary ? (await versionsOf(native))[binary] : own;
  if (!found) throw new UsageError(`the registry has no ${binary ? native : PACKAGE} ${version}`);
  return found.dist;
}

/** A successful response. Anything else throws, with the cause. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`the registry answered ${response.status}`);
}

/** What went wrong with a request. `fetch` keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.cause ? reasonOf(error.cause) : error.message : String(error);
}

function versionsOf(name: string): Promise<Versions> {
  const url = `${registryUrl(SCOPE)}${name.replace("/", "%2f")}`;
  if (!asked.has(url)) {
    const init = { headers: { accept: "application/vnd.npm.install-v1+json" }, signal: AbortSignal.timeout(60_000) };
    asked.set(
      url,
      request(url, init).then((response) => response.json()).then(({ versions }) => versions ?? {}).catch((error) => {
        asked.delete(url);
        throw new UsageError(`cannot ask ${new URL(url).host} for ${name}: ${reasonOf(error)}`);
      }),
    );
  }
  return asked.get(url)!;
}
