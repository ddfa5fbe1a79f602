import { Buffer } from "node:buffer";
import process from "node:process";
// @ts-types="./npm_conf.d.ts"
import npmConf from "@pnpm/npm-conf";
import authToken from "registry-auth-token";
import { UsageError } from "../../core/base/mod.ts";

/** A registry as npm's settings describe it. */
export interface Registry {
  /** Ends with a slash. */
  readonly url: URL;
  /** The variables that the settings use and that are not set. */
  readonly unsetVariables: readonly string[];
  /** The `Authorization` header that an address may get. */
  authorizationFor(url: URL): string | undefined;
}

type Settings = Record<string, string | undefined>;

const UNSET_VARIABLE = /Failed to replace env in config: \\*\$\{([^}]+)\}/;

/** The registry of a scope, from the `.npmrc` files of the project, the user and the machine, and from `npm_config_*`. */
export function registryOf(scope: string): Registry {
  const unsetVariables: string[] = [];
  const settings = readSettings(unsetVariables);
  const address = String(settings[`${scope}:registry`] || settings.registry).replace(/\/?$/, "/");
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new UsageError(`the registry that .npmrc sets for ${scope} is not an http or https address`);
  }
  const url = new URL(address);
  // The library would give an _auth that names no host to every host. npm refuses such a key.
  const npmrc = Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => key.startsWith("//") && value)
      .map(([key, value]) => [key, String(value).trim()]),
  );

  function listedFor({ href, host }: URL): string | undefined {
    const found = authToken(href, { recursive: true, npmrc });
    // `fetch` would refuse it too, in an error that quotes it.
    if (found && /[^ -~]/.test(found.token)) {
      throw new UsageError(`the token in .npmrc for ${host} contains a character that HTTP does not allow`);
    }
    return found && `${found.type} ${found.token}`;
  }
  function authorizationFor(asked: URL): string | undefined {
    if (url.protocol === "https:" && asked.protocol !== "https:") return undefined;
    // Some registries keep their tarballs outside their own path.
    return listedFor(asked) ?? (asked.origin === url.origin ? listedFor(url) ?? loginIn(url) : undefined);
  }
  return { url, unsetVariables, authorizationFor };
}

/** The library drops a whole file for one unset variable, and npm does not. So each is empty while the files are read. */
function readSettings(unset: string[]): Settings {
  const { config, warnings } = npmConf();
  if (warnings.length === 0) return config.snapshot;
  const name = UNSET_VARIABLE.exec(warnings[0])?.[1];
  // The rest of a warning may quote a token.
  if (!name || name in process.env) throw new UsageError(`cannot read ${/"(.*?)"/.exec(warnings[0])?.[1] ?? ".npmrc"}`);
  const isOptional = name.endsWith("?");
  if (!isOptional) unset.push(name);
  process.env[name] = isOptional ? process.env[name.slice(0, -1)] ?? "" : "";
  try {
    return readSettings(unset);
  } finally {
    delete process.env[name];
  }
}

function loginIn({ username, password }: URL): string | undefined {
  return username
    ? `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}`
    : undefined;
}
