import { code } from "../../base/text.ts";
import { whyInvalidOnWindows } from "../../syntax/windows_name.ts";
import type { Platform } from "../../tables/releases/platforms.ts";

/** The name of a plugin when nothing suggests another. */
export const DEFAULT_NAME = "team-kit";

const MAX_LENGTH = 64;

// The plugin's folder is a marketplace of the same name, and Claude Code keeps these marketplace names for itself.
const RESERVED = new Set([
  "agent-skills",
  "financial-services-plugins",
  "first-party-plugins",
  "healthcare",
  "knowledge-work-plugins",
  "life-sciences",
  "inline",
  "builtin",
  "skills-dir",
]);

/** Why a name cannot serve for a plugin and its marketplace, if it cannot. */
export function nameFault(name: string): string | undefined {
  const reason = reasonAgainst(name);
  return reason && `the name ${code(name)} ${reason}; ${code(usableName(name))} would work`;
}

/** Why a new plugin or marketplace cannot have a name on some platforms. Claude Code names folders after both. */
export function newNameFault(name: string, platforms: readonly Platform[] = []): string | undefined {
  const isDevice = platforms.includes("windows") && whyInvalidOnWindows(name) !== undefined;
  return nameFault(name) ??
    (isDevice
      ? `the name ${code(name)} is one that Windows reserves for a device; ${code(`team-${name}`)} would work`
      : undefined);
}

/** Why a plugin cannot keep a name, if it cannot. One that is already in use need not be one that `init` would give. */
export function keptNameFault(name: string): string | undefined {
  return /^[\p{L}\p{N}_][^\s:/\\@\p{C}]*$/u.test(name) ? undefined : nameFault(name);
}

/** The closest name that can serve, such as `equipe-web` for `Équipe Web`. */
export function usableName(text: string): string {
  const words = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().split(/[^a-z0-9]+/).filter(Boolean);
  const own = passesAsAnthropics(words.join("-")) ? words.filter((word) => !/claude|anthropic|^cc$/.test(word)) : words;
  const name = own.join("-").slice(0, MAX_LENGTH).replace(/-$/, "");
  return RESERVED.has(name) ? `team-${name}` : name || DEFAULT_NAME;
}

function reasonAgainst(name: string): string | undefined {
  if (name.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if (!/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)) return "must be words of a-z and 0-9, joined by hyphens";
  if (RESERVED.has(name)) return "is one that Claude Code reserves";
  if (passesAsAnthropics(name)) return "looks like an official Anthropic name, which Claude Code refuses";
}

function passesAsAnthropics(name: string): boolean {
  return /^(?:claude|anthropics?|cc-plugin)(?:-|$)/.test(name) ||
    /official/.test(name) && /claude|anthropic/.test(name);
}
