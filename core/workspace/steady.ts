import type { Entry } from "../source/entry.ts";
import type { Workspace } from "./workspace.ts";

type Discovered = Omit<Workspace, "root" | "unreleased">;

const PARTS: Record<keyof Discovered, true> = {
  partial: true,
  plugins: true,
  projects: true,
  configFolders: true,
  marketplaces: true,
  specFolders: true,
  invalidSpecFolders: true,
  agentTrees: true,
  settingsFiles: true,
  hookFiles: true,
  skillTrees: true,
  skillFiles: true,
  instructionFolders: true,
};

/**
 * One workspace for all runs over a tree, whose parts are always those discovered last. Every rule is handed it, and
 * only a rule that reads a part has to run again when discovery does.
 */
export function steadyWorkspace(
  root: Entry,
  discovered: () => Discovered,
  unreleased: () => Workspace["unreleased"],
): Workspace {
  const getter = (get: () => unknown): PropertyDescriptor => ({ get, enumerable: true });
  const parts = Object.keys(PARTS).map((key) => [key, getter(() => discovered()[key as keyof Discovered])]);
  return Object.defineProperties({ root }, {
    ...Object.fromEntries(parts),
    unreleased: getter(unreleased),
  }) as Workspace;
}
