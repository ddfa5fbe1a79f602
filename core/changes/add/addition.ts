import { UsageError } from "../../base/errors.ts";
import { isWithin } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { asText } from "../../base/values.ts";
import type { Files } from "../../generate/files.ts";
import { hashOf } from "../../generate/lock.ts";
import { appendInSpec, setInSpec } from "../../generate/spec/edit.ts";
import { SPEC_FILE } from "../../generate/spec/spec.ts";
import type { Entry } from "../../source/entry.ts";
import { whyInvalidOnWindows } from "../../syntax/windows_name.ts";

/** Something new for a plugin. `planChange` turns its files into a plan. */
export interface Addition {
  /** The team's own files to write, the spec among them if it changes. */
  readonly files: Files;
  /** The file that people go on to edit. */
  readonly path: string;
  /** Its name in Claude Code: an agent's id, a slash command, a hook's event or a server's id. */
  readonly id: string;
  /** What to tell the user, a sentence each. */
  readonly notes: readonly string[];
}

const MAX_NAME_LENGTH = 64;

/** Refuses a name that could not serve as a file's name on every system, and as part of an id. */
export function requireName(name: string, what: string): void {
  if (!/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)) {
    throw new UsageError(`${what} must be words of a-z and 0-9, joined by hyphens`);
  }
  if (name.length > MAX_NAME_LENGTH) throw new UsageError(`${what} is longer than ${MAX_NAME_LENGTH} characters`);
  if (whyInvalidOnWindows(name)) {
    throw new UsageError(`Windows reserves ${code(name)} for a device; choose another name`);
  }
}

/** Refuses to replace a file. One that already has this text is what an interrupted run leaves. */
export function requireNew(folder: Entry, path: string, text: string): void {
  const found = folder.at(path).text;
  if (found === undefined || hashOf(found) === hashOf(text)) return;
  throw new UsageError(`${code(path)} already exists with other content; edit it, or choose another name`);
}

/** A description as a frontmatter line that every release reads alike. */
export function descriptionLine(description: string): string {
  const text = description.replace(/\s+/g, " ").trim();
  if (text === "") throw new UsageError("the description is empty");
  // Some releases end the frontmatter at the first ---, even inside quotes.
  if (text.includes("---")) throw new UsageError("a description cannot contain ---, which ends the frontmatter");
  return `description: ${JSON.stringify(text)}`;
}

/** The spec with a new file among the paths that its manifest has under `key`, if it has some and none leads there. */
export function listedInManifest(folder: Entry, key: string, listed: unknown, path: string): Files {
  const leadsThere = (item: unknown): boolean => isWithin(folder.at(asText(item)).path, folder.at(path).path);
  if (!listed || [listed].flat().some(leadsThere)) return {};
  const text = folder.at(SPEC_FILE).text!;
  return {
    [SPEC_FILE]: Array.isArray(listed)
      ? appendInSpec(text, ["manifest", key], `./${path}`)
      : setInSpec(text, ["manifest", key], [listed, `./${path}`]),
  };
}
