import { UsageError } from "../base/errors.ts";
import { DROP_IN_FOLDER } from "../model/settings/files.ts";
import type { Entry } from "../source/entry.ts";

/** Whose settings get the policy: the team's in a project, one person's in it, or one person's everywhere. */
export const APPLY_SCOPES = ["project", "local", "user"] as const;

/** Whose settings get the policy. */
export type ApplyScope = typeof APPLY_SCOPES[number];

/** Those scopes, and a drop-in file of managed settings. Programs rely on `ApplyScope` having no further member. */
export const ALL_SCOPES = [...APPLY_SCOPES, "managed"] as const;

/** The files of one scope. */
export interface Places {
  readonly folder: Entry;
  readonly settings: Entry;
  readonly record: Entry;
  /** Keeps the record's folder, and itself, out of git. */
  readonly gitignore?: Entry;
  /** The files that may hold the delegation rules. Only the first is ever created. */
  readonly instructions: readonly Entry[];
}

/** The files of a scope. `base` is the project, and for `user` the folder that is usually `~/.claude`. */
export function placesOf(scope: ApplyScope, base: Entry): Places {
  const folder = scope === "user" ? base : base.at(".claude");
  const settings = folder.at(scope === "local" ? "settings.local.json" : "settings.json");
  const own = [base.at("CLAUDE.md")];
  if (scope === "user") return { folder, settings, record: folder.at("muster.applied.user.json"), instructions: own };
  if (scope === "project") {
    return {
      folder,
      settings,
      record: folder.at("muster.applied.json"),
      instructions: [...own, folder.at("CLAUDE.md")],
    };
  }
  return {
    folder,
    settings,
    record: folder.at("muster.local/applied.json"),
    gitignore: folder.at("muster.local/.gitignore"),
    instructions: [base.at("CLAUDE.local.md")],
  };
}

/** One plugin's files in the folder of managed settings. The record lies outside the folder that Claude Code merges. */
export function managedPlacesOf(base: Entry, plugin: string): Places {
  const name = plugin.replace(/[/\\]/g, "-");
  const folder = base.at(DROP_IN_FOLDER);
  return {
    folder,
    settings: folder.at(`50-muster-${name}.json`),
    record: base.at(`muster.applied.${name}.json`),
    instructions: [base.at("CLAUDE.md")],
  };
}

/** The records of all the plugins in a folder of managed settings. */
export function managedRecordsIn(base: Entry): Entry[] {
  return base.children.filter(({ name }) => /^muster\.applied\..+\.json$/s.test(name));
}

/** The text of a file that may be rewritten, or `undefined` when there is none. Throws if that would lose something. */
export function editableText(file: Entry): string | undefined {
  const { text, stat } = file;
  const refuse = (reason: string): UsageError => new UsageError(`cannot edit ${file.path}: ${reason}`);
  if (file.unreadable.has(file)) throw refuse(file.unreadable.get(file)!);
  if (file.parent?.stat && !file.parent.isFolder) throw refuse(`${file.parent.path} is not a folder`);
  if (stat && !file.isFile) throw refuse(stat.link ? "it is a link that leads to no file" : "it is not a file");
  if (text?.includes("\uFFFD") && new TextEncoder().encode(text).length !== stat!.size) {
    throw refuse("it is not UTF-8. Save it as UTF-8");
  }
  return text;
}
