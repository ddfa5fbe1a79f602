import { type Fields, type Frontmatter, readFrontmatter } from "../parse/frontmatter.ts";
import { splitTools } from "../parse/tool_list.ts";
import { perRelease, type Release } from "../releases/release.ts";
import type { Entry } from "../source/entry.ts";

/** Where an agent comes from, strongest first. */
export const SCOPES = ["managed", "flag", "project", "added", "user", "plugin", "builtin"] as const;

/** Where an agent comes from. */
export type Scope = typeof SCOPES[number];

/** An agent that a release has loaded. */
export interface Agent {
  readonly id: string;
  readonly scope: Scope;
  /** What the model is told. Empty for built-in agents. */
  readonly description: string;
  readonly fields: Fields;
  /** Absent for built-in agents and those given by `--agents`. */
  readonly file?: Entry;
  /** The name of its plugin. */
  readonly plugin?: string;
}

/** Why a file gives no agent. */
export type SkipKind =
  | "unreadable"
  | "frontmatter"
  | "name"
  | "description"
  | "hooks"
  | "extension"
  | "link"
  | "node-modules"
  | "unlisted"
  | "missing"
  | "duplicate"
  | "plugin";

/** A file that a release passes over. */
export interface Skipped {
  readonly file: Entry;
  readonly kind: SkipKind;
  /** A clause, such as `it has no description`. */
  readonly reason: string;
}

/** A file that is meant to be an agent. */
export interface AgentFile {
  readonly file: Entry;
  readonly scope: Scope;
  load(release: Release): Agent | Skipped;
}

/** What a release makes of one tree of agent files. */
export interface LoadedAgents {
  readonly agents: readonly Agent[];
  readonly skipped: readonly Skipped[];
}

/** Tells the two results of `AgentFile.load` apart. */
export function isSkipped(result: Agent | Skipped): result is Skipped {
  return "reason" in result;
}

/** A file's frontmatter on a release. */
export const frontmatterOf: (file: Entry, release: Release) => Frontmatter = perRelease((file: Entry, release) =>
  readFrontmatter(file.text ?? "", release)
);

/** The skip for a file whose text cannot be had. */
export function unreadable(file: Entry): Skipped {
  return {
    file,
    kind: "unreadable",
    reason: `it cannot be read (${file.unreadable.get(file) ?? "not a regular file"})`,
  };
}

/** Loads the files of one tree. Of two with one id a release keeps either; here the first stands in. */
export function loadAll(files: readonly AgentFile[], release: Release): LoadedAgents {
  const agents = new Map<string, Agent>();
  const skipped: Skipped[] = [];
  for (const { file, load } of files) {
    const result = load(release);
    if (isSkipped(result)) skipped.push(result);
    else if (!agents.has(result.id)) agents.set(result.id, result);
    else if (realPath(agents.get(result.id)!.file!) !== realPath(file)) {
      const reason = `another file also has the id ${result.id}, and which of them loads is undefined`;
      skipped.push({ file, kind: "duplicate", reason });
    }
  }
  const loaded = new Set([...agents.values()].map(({ file }) => file));
  return { agents: [...agents.values()], skipped: skipped.filter(({ file }) => !loaded.has(file)) };
}

/** An entry's path with every link followed. */
export function realPath(entry: Entry): string {
  return entry.stat?.link ?? (entry.parent ? `${realPath(entry.parent).replace(/\/$/, "")}/${entry.name}` : entry.path);
}

/** The entries of an agent's `tools`, or `undefined` when it has every tool. */
export function declaredTools({ fields }: Pick<Agent, "fields">): string[] | undefined {
  if (!fields.has("tools")) return undefined;
  const tools = splitTools(fields.get("tools"));
  return tools.includes("*") ? undefined : tools;
}
