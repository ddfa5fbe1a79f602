import fs from "node:fs";
import process from "node:process";
import { fitSummary } from "../core/render/mod.ts";
import { tellNotes } from "./terminal.ts";

/** GitHub drops a step's whole summary when it is larger. */
const STEP_BYTES = 1024 * 1024;
/** Leaves room for the other commands of the step. */
const SECTION_BYTES = 400 * 1024;

/** Adds a section to the job summary, when this runs in GitHub Actions. */
export function addToJobSummary(title: string, markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  try {
    const room = STEP_BYTES - (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    fs.appendFileSync(file, fitSummary(`\n## ${title}\n\n${markdown}\n`, Math.min(room, SECTION_BYTES)));
  } catch (error) {
    tellNotes([`The job summary was not written: ${(error as Error).message}`]);
  }
}
