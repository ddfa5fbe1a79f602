import type { Extent } from "../../base/position.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import type { Fields } from "../../syntax/frontmatter.ts";
import { splitTools } from "../../syntax/tool_list.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import type { NotLoaded } from "../not_loaded.ts";
import { blockOf } from "../parsed.ts";
import type { Scope } from "../scope.ts";
import { fieldExtent } from "../written_fields.ts";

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
  | "outside"
  | "duplicate"
  | "plugin";

/** A file that gives no agent. */
export interface Skipped extends NotLoaded<SkipKind> {
  /** The place in the plugin's list of agents that names the file, or leaves it out. */
  readonly list?: { readonly file: Entry; readonly extent: Extent };
  /** The agent that has its id. */
  readonly rival?: Agent;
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

/** An agent file that remembers what each release makes of it. */
export function agentFile(file: Entry, scope: Scope, load: AgentFile["load"]): AgentFile {
  return { file, scope, load: (release) => remembered(load, release) };
}

const remembered = perRelease((load: AgentFile["load"], release) => load(release));

/** The agent that a release loads from a file, if any. */
export function loaded(file: AgentFile, release: Release): Agent | undefined {
  const result = file.load(release);
  return isSkipped(result) ? undefined : result;
}

/** As {@link loaded}, but only for a file whose frontmatter contains one of these texts. Other files read no gate. */
export function loadedWith(file: AgentFile, release: Release, ...texts: string[]): Agent | undefined {
  return texts.some((text) => blockOf(file.file)?.text.includes(text)) ? loaded(file, release) : undefined;
}

/** The result for a file whose name ends in `.MD` or the like. */
export function wrongExtension(file: Entry): Skipped {
  const help = "rename the file so that it ends in `.md`";
  return { file, kind: "extension", reason: "its extension is not a lower-case .md", help };
}

/** The result for a file that cannot be read. */
export function unreadable(file: Entry): Skipped {
  return {
    file,
    kind: "unreadable",
    reason: `it cannot be read (${file.unreadable.get(file) ?? "not a regular file"})`,
  };
}

/** Loads the files of one tree. Of two with one id a release keeps either; Muster shows the first. */
export function loadAll(files: readonly AgentFile[], release: Release): LoadedAgents {
  const agents = new Map<string, Agent>();
  const skipped: Skipped[] = [];
  for (const { file, load } of files) {
    const result = load(release);
    if (isSkipped(result)) skipped.push(result);
    else if (!agents.has(result.id)) agents.set(result.id, result);
    else if (realPath(agents.get(result.id)!.file!) !== realPath(file)) {
      const reason = `another file also has the id ${result.id}, and which of them loads is undefined`;
      const help = "give each agent a `name` of its own, or delete one";
      const rival = agents.get(result.id);
      skipped.push({ file, kind: "duplicate", reason, help, extent: fieldExtent(file, "name"), rival });
    }
  }
  const loaded = new Set([...agents.values()].map(({ file }) => file));
  return { agents: [...agents.values()], skipped: skipped.filter(({ file }) => !loaded.has(file)) };
}

/** The entries of an agent's `tools`, or `undefined` when it has every tool. */
export function declaredTools({ fields }: Pick<Agent, "fields">): string[] | undefined {
  if (!fields.has("tools")) return undefined;
  const tools = splitTools(fields.get("tools"));
  return tools.includes("*") ? undefined : tools;
}
