import { once } from "../base/once.ts";
import { isWithin, relative } from "../base/path.ts";
import type { CheckConfig } from "../generate/spec/spec.ts";
import type { Entry } from "../source/entry.ts";
import { globTest } from "../syntax/glob.ts";
import { configFault, configIn } from "./stated_target.ts";

/** What the `muster.yaml` files at and below a folder, and the caller's globs, leave out. */
export interface Ignores {
  isIgnored(entry: Entry): boolean;
  /** The valid `muster.yaml` files that apply in a folder, outermost first. */
  configsFor(folder: Entry): readonly { readonly folder: Entry; readonly config: CheckConfig }[];
  /** Whether a glob that starts from `folder` matches an entry or a folder above it. */
  covers(glob: string, folder: Entry, entry: Entry): boolean;
}

/** The paths to leave out below `root`. The `globs` start from `start`. */
export function ignoresOf(root: Entry, globs: readonly string[] = [], start: Entry = root): Ignores {
  const configsFor: Ignores["configsFor"] = once((folder: Entry) => {
    if (!isWithin(root.path, folder.path)) return [];
    const outer = folder === root ? [] : configsFor(folder.parent!);
    const config = !configFault(folder) && configIn(folder);
    return config ? [...outer, { folder, config }] : outer;
  });

  const tests = new Map<string, (path: string) => boolean>();
  function covers(glob: string, folder: Entry, entry: Entry): boolean {
    if (!tests.has(glob)) {
      tests.set(glob, globTest(`${glob.replace(/^\.?\/|(\/\*\*|\/)$/g, "").replace(/^\*\*$/, "*")}/**`));
    }
    return tests.get(glob)!(relative(folder.path, entry.path));
  }

  const isIgnored = (entry: Entry): boolean =>
    globs.some((glob) => covers(glob, start, entry)) ||
    configsFor(entry.parent ?? entry).some(({ folder, config }) =>
      config.ignore.some((glob) => covers(glob, folder, entry))
    );
  return { isIgnored, configsFor, covers };
}
