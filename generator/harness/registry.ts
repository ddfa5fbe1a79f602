import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import { type Registry, registryOf } from "./npmrc.ts";

const SCOPE = "@anthropic-ai";
const PACKAGE = `${SCOPE}/claude-code`;
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 10;

/** The system that a release was built for. */
export type Build = "linux" | "windows";

/** Where a release can be had, and the hash that it must have. */
export interface Tarball {
  readonly tarball: string;
  readonly integrity?: string;
  /** SHA-1 in hexadecimal, which is all that some private registries give. */
  readonly shasum?: string;
}

/** The registry does not serve this release, though it may list it. */
export class UnavailableRelease extends UsageError {
  constructor(readonly version: string, readonly reason: string) {
    super(`cannot fetch Claude Code ${version}: ${reason}`);
  }
}

type Versions = Readonly<Record<string, { dist: Tarball; optionalDependencies?: Record<string, string> }>>;

const asked = new Map<string, Promise<Versions>>();
let configured: Registry | undefined;
const registry = (): Registry => configured ??= registryOf(SCOPE);

/** Every version of Claude Code in the registry that npm is set to use, in no order. */
export async function publishedVersions(): Promise<string[]> {
  return Object.keys(await versionsOf(PACKAGE));
}

/** The package that holds a release's program: its own, or that of the binary for this machine or for Windows. */
export async function tarballOf(version: string, build: Build = "linux"): Promise<Tarball> {
  const own = (await versionsOf(PACKAGE))[version];
  const native = build === "windows" ? `${PACKAGE}-win32-x64` : `${PACKAGE}-linux-${process.arch}`;
  const binary = own?.optionalDependencies?.[native];
  if (own && !binary && build === "windows") throw new UnavailableRelease(version, "it has no build for Windows");
  const found = binary ? (await versionsOf(native))[binary] : own;
  if (!found?.dist) {
    throw new UnavailableRelease(version, `the registry has no ${binary ? native : PACKAGE} ${version}`);
  }
  return found.dist;
}

/**
 * A successful response. Anything else throws, with the cause. Redirects are followed here, so that each address gets
 * only its own credentials: Deno's `fetch` would hand them on to a subdomain.
 */
export async function request(address: string, signal: AbortSignal, accept = "*/*"): Promise<Response> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const authorization = registry().authorizationFor(url);
    const headers = { accept, ...authorization && { authorization } };
    const response = await fetch(withoutLogin(url), { signal, headers, redirect: "manual" });
    if (response.ok) return response;
    await response.body?.cancel();
    const { status } = response;
    const next = REDIRECTS.includes(status) && response.headers.get("location");
    if (!next) throw new Error(`the registry answered ${status}${loginAdvice(status, url, Boolean(authorization))}`);
    url = new URL(next, url);
  }
  throw new Error(`the registry redirected more than ${MOST_REDIRECTS} times`);
}

function loginAdvice(status: number, { host }: URL, hadCredentials: boolean): string {
  if (status !== 401 && status !== 403) return "";
  const unset = registry().unsetVariables.map((name) => `; .npmrc uses the variable ${name}, which is not set`);
  const state = hadCredentials ? "check the credentials in .npmrc" : ".npmrc has no credentials";
  return `; ${state} for ${host}${unset.join("")}`;
}

/** `fetch` refuses an address with a password, in an error that quotes it. */
function withoutLogin(url: URL): URL {
  return Object.assign(new URL(url), { username: "", password: "" });
}

/** What went wrong with a request. `fetch` keeps the reason in `cause`. */
export function reasonOf(error: unknown): string {
  if (error instanceof Error && error.cause) return reasonOf(error.cause);
  // An address may hold a password or a signature.
  return (error instanceof Error ? error.message : String(error)).replace(/\bhttps?:\/\/[^\s)]+/g, "the address");
}

function versionsOf(name: string): Promise<Versions> {
  const url = new URL(name.replace("/", "%2f"), registry().url);
  if (!asked.has(name)) {
    const answer = request(url.href, AbortSignal.timeout(60_000), "application/vnd.npm.install-v1+json, */*;q=0.1");
    // The parser's own error would quote the page, which may echo the request.
    const notJson = (): never => {
      throw new Error("its answer is not JSON");
    };
    asked.set(
      name,
      answer.then((response) => response.json().catch(notJson)).then(({ versions }) => versions ?? {}).catch(
        (error) => {
          asked.delete(name);
          throw new UsageError(`cannot ask ${url.host} for ${name}: ${reasonOf(error)}`);
        },
      ),
    );
  }
  return asked.get(name)!;
}
