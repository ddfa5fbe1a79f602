import { once } from "../../base/once.ts";
import type { Entry } from "../../source/entry.ts";
import { realPath } from "../../source/real_path.ts";
import { agentsMdFallback, rulesLoad } from "../../tables/gates/instructions.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Loader } from "./loader.ts";
import { pathsOf } from "./paths.ts";
import type { InstructionScope, Trigger } from "./types.ts";

const SHARED = ["CLAUDE.md", ".claude/CLAUDE.md"];
const LOCAL = ["CLAUDE.local.md"];
const FALLBACK = ["AGENTS.md", ".claude/AGENTS.md"];

/** The CLAUDE files of a project's folder. Any of them switches AGENTS.md off. */
export function claudeFilesIn(folder: Entry): Entry[] {
  return present(folder, [...SHARED, ...LOCAL]);
}

/** The instruction files that lie in a plugin's folder. Those who install the plugin get none of them. */
export function pluginInstructionFiles(folder: Entry): Entry[] {
  return [...claudeFilesIn(folder), ...rulesIn(folder)];
}

/** The Markdown files below a folder's `.claude/rules/`. Releases take them in the order of the disk; here, by name. */
export function rulesIn(folder: Entry): readonly Entry[] {
  return rulesOf(folder.at(".claude"));
}

const rulesOf = once((config: Entry): readonly Entry[] => {
  const entered = new Set<string>();
  function below(entry: Entry): Entry[] {
    if (!entry.isFolder) return entry.isFile && entry.name.endsWith(".md") ? [entry] : [];
    if (entered.has(realPath(entry))) return [];
    entered.add(realPath(entry));
    return entry.children.flatMap(below);
  }
  return below(config.at("rules"));
});

/** A folder's own instruction files, whether or not they load. */
export function instructionFilesIn(folder: Entry): Entry[] {
  return [...claudeFilesIn(folder), ...present(folder, FALLBACK), ...rulesIn(folder)];
}

/** Whether a folder has instruction files of its own. */
export function hasInstructions(folder: Entry): boolean {
  return folder.name !== ".claude" &&
    folder.children.some(({ name }) => /^(\.claude|CLAUDE(\.local)?\.md|AGENTS\.md)$/.test(name)) &&
    instructionFilesIn(folder).length > 0;
}

/** Whether a release reads AGENTS.md where there is no CLAUDE file. */
export function readsAgentsMd(release: Release): boolean {
  return release.read(agentsMdFallback);
}

/** How a project's folder is loaded. */
export interface FolderOptions {
  /** Set for a folder below the working directory. */
  readonly trigger?: Trigger;
  /** A CLAUDE file elsewhere that switches AGENTS.md off. */
  readonly rival?: Entry;
}

/** Loads the instruction files of one folder of a project, in order. */
export function loadFolder(loader: Loader, folder: Entry, { trigger, rival }: FolderOptions = {}): void {
  for (const file of present(folder, SHARED)) loader.load({ file, kind: "project", scope: "project", trigger });
  const winner = claudeFilesIn(folder)[0] ?? rival;
  for (const file of present(folder, FALLBACK)) {
    if (winner) {
      loader.omit({ file, kind: "superseded", reason: `AGENTS.md is not read where there is a ${winner.name}` });
    } else if (readsAgentsMd(loader.release)) {
      loader.load({ file, kind: "agents-md", scope: "project", trigger });
    } else loader.omit({ file, kind: "unsupported", reason: "this release does not read AGENTS.md" });
  }
  loadRules(loader, folder.at(".claude"), "project", trigger);
  for (const file of present(folder, LOCAL)) loader.load({ file, kind: "local", scope: "local", trigger });
}

/** Loads a folder's rules. The `paths` of the user's and the managed ones start from the working directory. */
export function loadRules(loader: Loader, config: Entry, scope: InstructionScope, trigger?: Trigger): void {
  for (const file of rulesOf(config)) {
    if (!loader.release.read(rulesLoad)) {
      loader.omit({ file, kind: "unsupported", reason: "this release does not read .claude/rules/" });
      continue;
    }
    const paths = pathsOf(file, loader.release);
    const base = scope === "project" ? config.parent! : loader.bounds.folder;
    loader.load({ file, kind: "rule", scope, trigger: paths ? { folder: base, paths } : trigger });
  }
}

function present(folder: Entry, paths: readonly string[]): Entry[] {
  return paths.map((path) => folder.at(path)).filter((file) => file.isFile);
}
