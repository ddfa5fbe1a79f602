// Tells what a text is by what it holds.
import { parse } from "jsonc-parser";
import { type Format, type Kind, kindOf, KINDS, pluginFolderOf } from "./kinds.ts";

const MANAGED_KEY = /^(allowManaged\w+|strictKnownMarketplaces|blockedMarketplaces)$/;
const SETTINGS_KEY =
  /^(permissions|env|model|statusLine|subagentStatusLine|fileSuggestion|enabledPlugins|extraKnownMarketplaces|sandbox|outputStyle|apiKeyHelper|attribution|includeCoAuthoredBy|cleanupPeriodDays|alwaysThinkingEnabled|disableAllHooks|\w+Mcp(json)?Servers)$/;
const AGENT_KEY = /^(tools|disallowedTools|permissionMode|maxTurns|color|memory|mcpServers|skills|isolation):/m;
const SKILL_KEY =
  /^(allowed[-_]tools|argument-hint|disable-model-invocation|user-invocable|context|when_to_use|license):/m;

/** The formats that a text can be, the likeliest first. `other` is a file of another program, or a script. */
export function formatsOf(text: string): Format[] {
  const start = text.trimStart();
  if (start.startsWith("#!")) return ["other"];
  // Text from a chat or a manual comes in a fence, indented, or without its outer braces. It is no CLAUDE.md for that.
  const fenced = /^```\w*\n([^]*)\n```$/.exec(start.trimEnd())?.[1];
  if (fenced !== undefined && !/^```/m.test(fenced)) return formatsOf(fenced);
  const indent = /^([ \t]+)---$/m.exec(text.slice(0, text.length - start.length + 3))?.[1];
  if (indent) return formatsOf(start.replaceAll(`\n${indent}`, "\n"));
  if (/^"[$\w]+"\s*:/.test(start)) return jsonFormats(`{${start}}`);
  if (/^(?:\/\/.*\n\s*)*(?:\{|\[\s*[{"\]]|\/\*)/.test(start)) return jsonFormats(start);
  const [, frontmatter, body] =
    /^---.*\n([^]*?)(?:^---.*$|(?![^]))([^]*)/m.exec(start.startsWith("---") ? start : "") ?? [];
  if (frontmatter !== undefined && !/^tests:|^format: \d/m.test(frontmatter)) {
    return frontmatterFormats(frontmatter, body);
  }
  const firstLine = start.split("\n").find((line) => !/^\s*(#|---|$)/.test(line)) ?? "";
  if (/^[a-z]\w*:( |$)/.test(firstLine)) {
    if (/^tests:/m.test(text)) return ["tests"];
    // Frontmatter that lacks its first line looks the same.
    if (/^---/m.test(start.slice(3))) {
      return AGENT_KEY.test(text) ? ["agent", "skill", "command"] : ["skill", "agent", "command"];
    }
    return /^format: \d/m.test(text) ? ["spec"] : ["spec", "instructions", "rule", "command"];
  }
  const prose: Format[] = ["instructions", "command", "rule", "style", "skill", "agent"];
  return text.includes("$ARGUMENTS") ? ["command", ...prose] : prose;
}

function jsonFormats(text: string): Format[] {
  const value = isTooDeep(text) ? {} : parse(text) ?? {};
  if (Array.isArray(value)) return ["other"];
  const keys = Object.keys(value);
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  const holds = (key: string): boolean => keys.some((name) => Object.hasOwn(Object(value[name]), key));
  if (has(/^(scripts|devDependencies|compilerOptions|numStartups|muster|configurations|Statement|session_id)$/)) {
    return ["other"];
  }
  if (has(/^(plugins|owner)$/) && !has(SETTINGS_KEY)) return ["marketplace"];
  if (has(SETTINGS_KEY) || has(MANAGED_KEY)) return ["settings"];
  if (has(/^(name|author|keywords|displayName)$/)) return has(/^hooks$/) ? ["manifest", "hooks"] : ["manifest"];
  const isOfProject = /CLAUDE_PROJECT_DIR|\.claude\/|claude-code-settings/.test(text) &&
    !text.includes("CLAUDE_PLUGIN_");
  if (has(/^hooks$/)) {
    const isSettings = !has(/^description$/) && (isOfProject || has(/^(?!(hooks|matcher|\$schema)$)/));
    return isSettings ? ["settings", "hooks"] : ["hooks", "settings"];
  }
  if (has(/^mcpServers$/)) return ["mcp"];
  if (keys.some((key) => /^[A-Z][a-z]/.test(key) && Array.isArray(value[key]))) return ["hooks"];
  if (holds("extensionToLanguage") || has(/^lspServers$/)) return ["lsp"];
  if (has(/^servers$/)) return ["mcp", "settings"];
  if (has(/^(version|description)$/)) return ["manifest"];
  if (keys.length > 0 && keys.every((key) => value[key]?.command || value[key]?.url)) return ["mcp", "lsp", "settings"];
  return ["settings", "manifest", "marketplace", "hooks", "mcp", "lsp"];
}

/** The parser calls itself for each bracket. */
function isTooDeep(text: string): boolean {
  let depth = 0;
  return [...text.matchAll(/[[\]{}]/g)].some(([bracket]) => (depth += "[{".includes(bracket) ? 1 : -1) > 200);
}

function frontmatterFormats(frontmatter: string, body: string): Format[] {
  if (/^(keep-coding-instructions|force-for-plugin):/m.test(frontmatter)) return ["style"];
  const hasName = /^name:/m.test(frontmatter);
  const [isAgent, isSkill] = [AGENT_KEY.test(frontmatter), SKILL_KEY.test(frontmatter) || body.includes("$ARGUMENTS")];
  const skills: Format[] = hasName ? ["skill", "command"] : ["command", "skill"];
  const isPersona = /^\s*(#.*\n\s*)?You(?: are|'re)\b/.test(body);
  if (isAgent) return isSkill || /^\s*#/.test(body) ? ["agent", ...skills] : ["agent"];
  // `allowed-tools` in place of `tools` is a common fault of agents.
  const isPlainlySkill = SKILL_KEY.test(frontmatter.replace(/^allowed.tools:/m, "")) || body.includes("$ARGUMENTS");
  if (isSkill && isPersona && hasName) return isPlainlySkill ? [...skills, "agent"] : ["agent", ...skills];
  if (isSkill) return hasName && !isPlainlySkill && !/^\s*#/.test(body) ? [...skills, "agent"] : skills;
  const rest: Format[] = ["style", "rule", "instructions"];
  if (!hasName) return /^(paths|globs):/m.test(frontmatter) ? ["rule", ...skills] : [...skills, "agent", ...rest];
  return isPersona || /^model:/m.test(frontmatter)
    ? ["agent", ...skills, ...rest]
    : ["skill", "agent", "command", ...rest];
}

/** The kind that a text of some format most likely is, beside other files. */
export function likelyKind(format: Format, text: string, others: readonly string[]): Kind {
  const kinds = KINDS.filter((kind) => kind.format === format);
  const isManaged = [...text.matchAll(/"(\w+)"\s*:/g)].some(([, key]) => MANAGED_KEY.test(key));
  // Only a plugin's servers may stand at the top of their file.
  const isBare = format === "mcp" && !text.includes('"mcpServers"');
  const isInPlugin = isBare || text.includes("CLAUDE_PLUGIN_") ||
    others.some((path) => pluginFolderOf(path) !== undefined);
  const scope = format === "settings" ? isManaged && "managed" : isInPlugin && "plugin";
  return kinds.find((kind) => kind.scope === scope) ?? kinds[0];
}

/** What else a text that is read as some kind may well be: its next format, and the same format in other places. */
export function rivalKinds(kind: Kind, text: string, others: readonly string[]): Kind[] {
  const next = formatsOf(text).find((format) => format !== kind.format);
  const scopes = kind.format === "settings" ? ["project", "user", "managed"] : ["project", "plugin"];
  const elsewhere = scopes.filter((scope) => scope !== kind.scope)
    .flatMap((scope) => KINDS.find((other) => other.format === kind.format && other.scope === scope) ?? []);
  return [...next ? [likelyKind(next, text, others)] : [], ...elsewhere];
}

/** The format that a text plainly is, if its path has it read as another. */
export function misreadFormat(path: string, text: string): Format | undefined {
  const { format } = kindOf(path);
  const formats = formatsOf(text);
  return format === "other" || formats.includes(format) ? undefined : formats[0];
}
