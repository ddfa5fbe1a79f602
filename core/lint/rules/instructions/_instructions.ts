import { once } from "../../../base/once.ts";
import { displayPath, isWithin } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { claudeFilesIn, loadFolder } from "../../../model/instructions/folders.ts";
import { Loader } from "../../../model/instructions/loader.ts";
import type { Instructions, OmissionKind, OmittedFile } from "../../../model/instructions/types.ts";
import type { Entry } from "../../../source/entry.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import type { Workspace } from "../../../workspace/workspace.ts";

/** A folder with instruction files, as the file. */
export interface InstructionSubject {
  readonly file: Entry;
  /** The checked folder. What lies outside it is not checked. */
  readonly top: Entry;
}

/** An import that a release leaves out. */
export type LostImport = OmittedFile & Required<Pick<OmittedFile, "importedBy" | "extent">>;

/** Every folder of a workspace that has instruction files. */
export const instructionSubjects: (workspace: Workspace) => readonly InstructionSubject[] = once((
  { root, instructionFolders }: Workspace,
) => instructionFolders.map((file) => ({ file, top: root.name === ".claude" ? root.parent! : root })));

/** The CLAUDE files in a subject's folder and in the checked folders above it, nearest first. */
export function claudeFilesOver({ file, top }: InstructionSubject): Entry[] {
  return [...file.upwards()].filter(({ path }) => isWithin(top.path, path)).flatMap(claudeFilesIn);
}

/** What a release makes of one folder's instruction files. */
export const instructionsIn: (subject: InstructionSubject, release: Release) => Instructions = perRelease(
  (subject: InstructionSubject, release) => {
    const loader = new Loader({ folder: subject.top }, release);
    loadFolder(loader, subject.file, { rival: claudeFilesOver(subject)[0] });
    return loader.result;
  },
);

/** The imports that are left out for one of these causes, of files inside the checked folder. */
export function lostImports(subject: InstructionSubject, release: Release, ...kinds: OmissionKind[]): LostImport[] {
  return instructionsIn(subject, release).omitted.filter((omitted): omitted is LostImport =>
    kinds.includes(omitted.kind) && omitted.importedBy !== undefined && isWithin(subject.top.path, omitted.file.path)
  );
}

/** A file as a message names it. */
export function named({ top }: InstructionSubject, file: Entry): string {
  return code(displayPath(top.path, file.path));
}

/** A file of this many short lines, for an example. */
export function numberedLines(amount: number): string {
  return Array.from({ length: amount }, (_, index) => `- Note ${index + 1}\n`).join("");
}
