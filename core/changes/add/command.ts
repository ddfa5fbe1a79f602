import template from "../../../templates/add/command.md" with { type: "text" };
import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { isRecord } from "../../base/values.ts";
import { DOCTOR_COMMAND } from "../../generate/derived/doctor.ts";
import { type Files, fill } from "../../generate/files.ts";
import { setInSpec } from "../../generate/spec/edit.ts";
import { hasGuard, type Spec, SPEC_FILE } from "../../generate/spec/spec.ts";
import { newestPluginSkills } from "../../model/skills/plugin_skills.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { withFiles } from "../sources.ts";
import { planChange, requiredSpec } from "../sync/sync.ts";
import { type Addition, descriptionLine, listedInManifest, requireName, requireNew } from "./addition.ts";

/** Options for {@link addCommand}. */
export interface AddCommandOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** What it does. Default: a placeholder. */
  readonly description?: string;
  /** What the menu shows after its name, such as `[branch]`. Default: nothing. */
  readonly argumentHint?: string;
}

/**
 * A new slash command, at a path below `commands/` such as `git/pr`.
 *
 * @throws {UsageError} when the path is unusable, or its file or name is taken.
 */
export function addCommand(source: Source, place: string, options: AddCommandOptions = {}): Addition {
  const folder = Entry.open(source, options.dir);
  const spec = requiredSpec(folder);
  const parts = place.replace(/^(?:\.\/)?commands[\\/]|\.md$/g, "").split(/[\\/:]/);
  for (const part of parts) requireName(part, `each part of the path ${code(place)}`);
  const [name, path] = [parts.join(":"), `commands/${parts.join("/")}.md`];
  if (hasGuard(spec) && name === (spec.guard.doctor ?? DOCTOR_COMMAND)) {
    throw new UsageError(
      `${code(name)} is the command that tests the guard; rename that one with \`guard.doctor\` in ${SPEC_FILE} first`,
    );
  }
  const text = commandText(name, options);
  requireNew(folder, path, text);
  const files = { [path]: text, ...listedInSpec(folder, spec, name, path) };

  // The id depends on how the manifest lists commands, so the model is asked.
  const [synced] = planChange(source, files, { dir: folder.path }).plugins;
  const after = Entry.open(withFiles(source, folder.path, synced.files), folder.path);
  const loaded = (folder: Entry) => newestPluginSkills({ folder, name: spec.name });
  const id = loaded(after).find(({ file }) => file === after.at(path))?.id;
  const other = loaded(folder).find((skill) =>
    skill.id === (id ?? `${spec.name}:${name}`) && skill.file !== folder.at(path)
  );
  if (other) {
    const file = relative(folder.path, other.file.path);
    throw new UsageError(`${code(file)} is already ${code(`/${other.id}`)}; choose another name`);
  }
  if (!id) throw new UsageError(`Claude Code would not load ${code(path)}; choose another path`);
  return { files, path, id: `/${id}`, notes: [] };
}

function commandText(name: string, { description, argumentHint }: AddCommandOptions): string {
  if (argumentHint?.includes("---")) throw new UsageError("a hint cannot contain ---, which ends the frontmatter");
  const lines = [
    descriptionLine(description ?? `Our steps for ${name}. Use only when asked for by name.`),
    ...argumentHint ? [`argument-hint: ${JSON.stringify(argumentHint.replace(/\s+/g, " "))}`] : [],
  ];
  return fill(template, { frontmatter: lines.join("\n") });
}

/** A manifest's `commands` replaces the folder, so it must list the new one too. */
function listedInSpec(folder: Entry, { manifest }: Spec, name: string, path: string): Files {
  const listed = manifest?.commands;
  if (!isRecord(listed)) return listedInManifest(folder, "commands", listed, path);
  if (Object.hasOwn(listed, name)) return {};
  return {
    [SPEC_FILE]: setInSpec(folder.at(SPEC_FILE).text!, ["manifest", "commands", name], { source: `./${path}` }),
  };
}
