import { isRecord } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import {
  folderAgentRejectsColon,
  folderAgentRejectsLeadingDash,
  folderAgentRejectsMalformedHooks,
  maxNameLength,
} from "../../tables/gates/agent_files.ts";
import type { Release } from "../../tables/releases/release.ts";
import { hasGuardingFault } from "../hooks/flaws.ts";
import { lostFrontmatter } from "../lost_frontmatter.ts";
import { frontmatterOf } from "../parsed.ts";
import type { Scope } from "../scope.ts";
import { fieldExtent } from "../written_fields.ts";
import { type Agent, type AgentFile, agentFile, type Skipped, unreadable, wrongExtension } from "./agent.ts";

const HELP = {
  frontmatter: "start the file with `---`, a `name`, a `description` and `---`, or move it out of the agents folder",
  name: "write a short `name` of letters, digits and inner dashes, such as `name: code-reviewer`",
  description: "write a `description` as a string: it tells the model when to use the agent",
  hooks: "give each event a list of groups, as in `PreToolUse: [{ matcher: Bash, hooks: [...] }]`",
};

/** The agent files of a `.claude/agents` folder, at any depth. Links are followed. */
export function folderAgentFiles(folder: Entry, scope: Scope): AgentFile[] {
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
  if (typeof name !== "string") return "its name is not a string";
  if (name.startsWith("-") && release.read(folderAgentRejectsLeadingDash)) return "its name starts with a dash";
  if (/[:：]/.test(name) && release.read(folderAgentRejectsColon)) return "its name contains a colon";
  if (isOverlong(name, release)) return `its name is over ${release.read(maxNameLength)} characters long`;
}

/** Whether a name is past the release's limit. */
export function isOverlong(name: string, release: Release): boolean {
  const everTooLong = maxNameLength.history.some(({ value }) => value !== null && name.length > value);
  return everTooLong && name.length > (release.read(maxNameLength) ?? Infinity);
}

function load(file: Entry, scope: Scope, release: Release): Agent | Skipped {
  const skip = (kind: keyof typeof HELP, reason: string): Skipped => ({
    file,
    kind,
    reason,
    help: HELP[kind],
    extent: fieldExtent(file, kind),
  });
  if (!file.name.endsWith(".md")) return wrongExtension(file);
  if (file.text === undefined) return unreadable(file);
  const { reading, fields } = frontmatterOf(file, release);
  if (reading === "absent" || reading === "failed") {
    const lost = lostFrontmatter(file, release);
    return lost ? { file, kind: "frontmatter", ...lost } : skip("frontmatter", "no frontmatter is found in it");
  }

  const [name, description, hooks] = ["name", "description", "hooks"].map((key) => fields.get(key));
  const badName = nameFault(name, release);
  if (badName) return skip("name", badName);
  if (description === undefined || description === null || description === "") {
    return skip("description", "it has no description");
  }
  if (typeof description !== "string") return skip("description", "its description is not a string");
  if (isMalformed(hooks, release) && release.read(folderAgentRejectsMalformedHooks)) {
    return skip("hooks", "its hooks are malformed");
  }
  return { id: name as string, scope, description: description.replaceAll("\\n", "\n"), fields, file };
}

function isMalformed(hooks: unknown, release: Release): boolean {
  return Boolean(hooks) && (!isRecord(hooks) || hasGuardingFault(hooks, release));
}
