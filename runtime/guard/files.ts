import { readFileSync } from "node:fs";
import { CONFIG_FILE, type GuardConfig, isGuardConfig } from "../../core/guard/config.ts";

/** Reads the config. Throws when it is missing or damaged. */
export function readConfig(): GuardConfig {
  const config: unknown = JSON.parse(readText(new URL(CONFIG_FILE, import.meta.url)));
  if (!isGuardConfig(config)) throw new Error(`${CONFIG_FILE} is damaged or was edited`);
  return config;
}

/** Reads the team's delegation rules. A plugin need not have any. */
export function readDelegation(): string {
  try {
    return readText(new URL("../delegation.md", import.meta.url));
  } catch (error) {
    if ((error as { code?: string }).code === "ENOENT") return "";
    throw error;
  }
}

/** Reads a file, or a descriptor to its end. */
export function readText(file: URL | number): string {
  return new TextDecoder().decode(readFileSync(file));
}
