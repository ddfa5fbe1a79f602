import { UsageError } from "../base/errors.ts";
import { code, count, listed } from "../base/text.ts";
import { compareText } from "../base/values.ts";
import { tagOf } from "../generate/plugin_version.ts";
import type { Marketplace } from "../model/marketplaces/marketplace.ts";
import type { Plugin } from "../model/plugins/plugin.ts";
import type { Entry } from "../source/entry.ts";
import { parseJson } from "../syntax/json.ts";
import type { GitHistory } from "./history.ts";
import { type Versioned, versionOf } from "./versioned.ts";

/** A plugin whose files changed while its version did not. */
export interface Unreleased extends Versioned {
  /** The tag or base that it was compared with. */
  readonly since: string;
  /** From the plugin's folder. */
  readonly changed: readonly string[];
}

/** What comparing plugins with their history showed. */
export interface Comparison {
  readonly unreleased: readonly Unreleased[];
  /** Which plugins could not be compared, and why. */
  readonly notes: readonly string[];
}

/** What a comparison leaves out. */
export interface ComparisonFilter {
  /** Whether nobody wants to hear about the version in this file. */
  isOff(file: Entry): boolean;
  isIgnored(file: Entry): boolean;
}

interface Candidate extends Versioned {
  readonly since: string;
  readonly revision: string;
}

type Skip = (plugins: readonly Versioned[], reason: string) => void;

const UNSHALLOW = "`git fetch --unshallow --tags` fetches the rest (in GitHub Actions, `fetch-depth: 0`)";

/** Compares each plugin that has a version with that version's tag, or with the history's base. */
export function compareWithHistory(
  workspace: { readonly plugins: readonly Plugin[]; readonly marketplaces: readonly Marketplace[] },
  history: GitHistory,
  filter: ComparisonFilter,
): Comparison {
  const notes: string[] = [];
  const skip: Skip = (plugins, reason) => {
    if (plugins.length === 0) return;
    const names = plugins.length > 3 ? count(plugins.length, "plugin") : listed(plugins.map(nameOf));
    notes.push(`Could not tell whether ${names} changed without a new version: ${reason}.`);
  };
  const versioned = workspace.plugins.flatMap((plugin) => versionOf(plugin, workspace.marketplaces) ?? [])
    .filter(({ file }) => !filter.isOff(file));
  const own = versioned.filter(({ plugin }) => history.holds(plugin.folder.path));
  skip(versioned.filter((one) => !own.includes(one)), "the files belong to another repository, so run check there");
  if (own.length === 0) return { unreleased: [], notes };
  try {
    const candidates = history.base ? sameAsAtBase(own, history, skip) : tagged(own, history, skip);
    const changes = history.changedSince(
      candidates.map(({ plugin, revision }) => ({ folder: plugin.folder.path, revision })),
    );
    skip(candidates.filter((_, index) => !changes[index]), "the folder has moved");
    const folders = new Set(workspace.plugins.map(({ folder }) => folder));
    const unreleased = candidates.map((candidate, index) => {
      const { folder } = candidate.plugin;
      const changed = (changes[index] ?? []).filter((path) =>
        // A plugin at a repository's root shares its folder with the workflows, and perhaps with other plugins.
        !path.startsWith(".github/") && [...folder.at(path).upwards()].find((above) => folders.has(above)) === folder &&
        !filter.isIgnored(folder.at(path))
      );
      return { ...candidate, changed: changed.sort(compareText) };
    });
    return { unreleased: unreleased.filter(({ changed }) => changed.length > 0), notes };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    skip(own, error.message.split("\n")[0]);
    return { unreleased: [], notes };
  }
}

function tagged(plugins: readonly Versioned[], history: GitHistory, skip: Skip): Candidate[] {
  const tags = history.tags();
  const ownTag = ({ plugin, version }: Versioned): string => tagOf(plugin.name, version);
  const untagged = plugins.filter((one) => !tags.includes(ownTag(one)));
  if (untagged.length > 0 && history.isShallow()) {
    skip(untagged, `this clone is shallow and has no tag such as ${code(ownTag(untagged[0]))}. ${UNSHALLOW}`);
  } else {
    // One that has no tag at all was never released, which is nothing to remark on.
    const behind = untagged.filter(({ plugin }) => tags.some((tag) => tag.startsWith(tagOf(plugin.name, ""))));
    skip(behind, `earlier versions have a tag, but there is no ${code(behind.map(ownTag).join(", "))} yet`);
  }
  return plugins.filter((one) => !untagged.includes(one))
    .map((one) => ({ ...one, since: ownTag(one), revision: `refs/tags/${ownTag(one)}` }));
}

function sameAsAtBase(plugins: readonly Versioned[], history: GitHistory, skip: Skip): Candidate[] {
  const { name, commit } = history.base!;
  if (commit === undefined) {
    skip(plugins, `this clone is shallow and lacks the commit where HEAD left ${code(name)}. ${UNSHALLOW}`);
    return [];
  }
  const texts = history.textsAt(commit, plugins.map(({ file }) => file.path));
  return plugins.filter(({ version, versionIn }, index) => versionIn(parseJson(texts[index] ?? "").value) === version)
    .map((one) => ({ ...one, since: name, revision: commit }));
}

function nameOf({ plugin }: Versioned): string {
  return code(plugin.name);
}
