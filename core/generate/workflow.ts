import template from "../../templates/workflow.yml" with { type: "text" };
import { UsageError } from "../base/errors.ts";
import { isAbsolute, normalize } from "../base/path.ts";
import { fill } from "./files.ts";

/** Which action the workflow runs, and on which folder. */
export interface WorkflowOptions {
  /** The team's copy of Muster on GitHub: `OWNER/REPO@REF`, or `OWNER/REPO/FOLDER@REF`. */
  readonly action: string;
  /** The plugin's folder, from the repository's root. */
  readonly dir: string;
}

const ACTION = /^\w[\w-]*(\/(?!\.\.?[/@])[\w.-]+)+@\w[\w./+-]*$/;

/** A GitHub Actions workflow that checks a plugin on every push and pull request. */
export function workflowText({ action, dir }: WorkflowOptions): string {
  if (!ACTION.test(action)) {
    throw new UsageError(
      `cannot write a workflow that uses ${JSON.stringify(action)}: name your copy of Muster as OWNER/REPO@REF`,
    );
  }
  const folder = normalize(dir);
  const refusal = `cannot write a workflow for the folder ${JSON.stringify(dir)}`;
  if (isAbsolute(folder) || folder.split("/")[0] === "..") {
    throw new UsageError(`${refusal}: it must be a path inside the repository, from its root`);
  }
  // No YAML quoting hides an expression from GitHub.
  if (folder.includes("${{")) throw new UsageError(`${refusal}: GitHub would evaluate the "\${{" in its name`);
  return fill(template, { action, dir: JSON.stringify(folder) });
}
