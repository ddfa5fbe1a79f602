import { isRecord } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import {
  looseRejectsColon,
  looseRejectsLeadingDash,
  looseRejectsMalformedHooks,
  maxNameLength,
} from "../../tables/gates/agent_files.ts";
import type { Release } from "../../tables/releases/release.ts";
import { hasGuardingFault } from "../hooks/flaws.ts";
import { frontmatterOf } from "../parsed.ts";
import type { Scope } from "../scope.ts";
import { type Agent, type AgentFile, agentFile, type SkipKind, type Skipped, unreadable } from "./agent.ts";

/** The agent files of a `.claude/agents` folder, at any depth. Links are followed. */
export function looseAgentFiles(folder: Entry, scope: Scope): AgentFile[] {
  const visited = new Set<string>();
  function* walk(folder: Entry): Generator<Entry> {
    if (visited.has(realPath(folder))) return;
    visited.add(realPath(folder));
    for (const child of folder.children) {
      if (child.isFolder) yield* walk(child);
      else if (/\.md$/i.test(child.name)) yield child;
    }
  }
  return [...walk(folder)].map((file) => agentFile(file, scope, (release) => load(file, scope, release)));
}

/** Why a release refuses a name outside plugins, if it does. */
export function nameFault(name: unknown, release: Release): string | undefined {
  if (name === undefined || name === null || name === "") return "it has no name";
  if (typeof name !== "string") return "its name is not text";
  if (name.startsWith("-") && release.read(looseRejectsLeadingDash)) return "its name starts with a dash";
  if (/[:：]/.test(name) && release.read(looseRejectsColon)) return "its name holds a colon";
  if (isOverlong(name, release)) return `its name is over ${release.read(maxNameLength)} characters long`;
}

/** Whether a name is past the release's limit. */
export function isOverlong(name: string, release: Release): boolean {
  const everTooLong = maxNameLength.history.some(({ value }) => value !== null && name.length > value);
  return everTooLong && name.length > (release.read(maxNameLength) ?? Infinity);
}

function load(file: Entry, scope: Scope, release: Release): Agent | Skipped {
  const skip = (kind: SkipKind, reason: string): Skipped => ({ file, kind, reason });
  if (!file.name.endsWith(".md")) return skip("extension", "its extension is not a lower-case .md");
  if (file.text === undefined) return unreadable(file);
  const { reading, fields, fault } = frontmatterOf(file, release);
  if (reading === "absent") return skip("frontmatter", "no frontmatter is found in it");
  if (reading === "failed") {
    return skip("frontmatter", `its frontmatter ${fault!.help ? "does not parse" : "is not YAML"}: ${fault!.what}`);
  }

  const [name, description, hooks] = ["name", "description", "hooks"].map((key) => fields.get(key));
  const badName = nameFault(name, release);
  if (badName) return skip("name", badName);
  if (description === undefined || description === null || description === "") {
    return skip("description", "it has no description");
  }
  if (typeof description !== "string") return skip("description", "its description is not text");
  if (isMalformed(hooks, release) && release.read(looseRejectsMalformedHooks)) {
    return skip("hooks", "its hooks are malformed");
  }
  return { id: name as string, scope, description: description.replaceAll("\\n", "\n"), fields, file };
}

function isMalformed(hooks: unknown, release: Release): boolean {
  return Boolean(hooks) && (!isRecord(hooks) || hasGuardingFault(hooks, release));
}
