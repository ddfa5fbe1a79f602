import fs from "node:fs";
import path from "node:path";
import { GATES } from "../../core/tables/gates/mod.ts";
import { UnavailableRelease } from "../../generator/harness/registry.ts";
import { print, tell } from "../../generator/terminal.ts";
import { replaceFile } from "../../generator/replace_file.ts";
import { amendCase, type CaseFile, compareVersions } from "./cases.ts";
import { type Change, changesIn, recordThrough, survey, type Surveyed, type SurveyOptions } from "./survey.ts";

const LIST = "core/tables/releases/list.ts";
const LIST_BODY = /(?<=`\n)[^`]*(?=`)/;
const LINE_WIDTH = 120;

/** Options for {@link update}. */
export interface UpdateOptions extends SurveyOptions {
  /** The repository whose tables to extend. */
  readonly root: string;
  /** Whether to extend them past a change too. */
  readonly accept?: boolean;
  readonly dryRun?: boolean;
}

/** Runs cases on releases that the tables lack, adds those before the first change, and prints and gives the changes. */
export async function update(cases: readonly CaseFile[], options: UpdateOptions): Promise<Change[]> {
  const { next, root, accept, dryRun } = options;
  const { surveyed, newer } = await surveyAvailable(cases, options);
  if (newer.length === 0) return [];
  const changes = changesIn(surveyed);
  const added = newer.filter((version) => accept || !changes[0] || compareVersions(version, changes[0].version) < 0);
  const last = added.at(-1);
  if (last && !dryRun) {
    for (const result of surveyed) {
      const { sweptTo } = result.entry.spec;
      amendCase(result.entry, { seen: recordThrough(result, last, next), sweptTo: next ? sweptTo : sweptTo && last });
    }
    // Last, so that a run that is stopped before it finds the same releases new again.
    extendList(path.join(root, LIST), added);
  }

  for (const change of changes) print(describe(change, root));
  if (last) print(`${dryRun ? "Would add" : "Added"} to the tables: ${added.join(", ")}`);
  if (changes.length === 0) print("No case changed.");
  else {
    print(`Behaviour changes at ${[...new Set(changes.map(({ version }) => version))].join(", ")}.`);
    print(`${accept ? "Edit" : "Run again with --accept to record that, and edit"} the gates until the tests pass.`);
  }
  return changes;
}

/** Leaves out each release that cannot be fetched. It stays missing from the tables, so the next update tries it again. */
async function surveyAvailable(
  cases: readonly CaseFile[],
  options: SurveyOptions,
): Promise<{ surveyed: Surveyed[]; newer: readonly string[] }> {
  const surveyed: Surveyed[] = [];
  let { newer } = options;
  for (let index = 0; index < cases.length && newer.length > 0;) {
    tell(`${cases[index].name} (${index + 1} of ${cases.length})`);
    try {
      const result = await survey(cases[index], { ...options, newer });
      if (result) surveyed.push(result);
      index++;
    } catch (error) {
      if (!(error instanceof UnavailableRelease) || !newer.includes(error.version)) throw error;
      print(`Skipped ${error.version}, which the registry lists but does not serve: ${error.reason}`);
      newer = newer.filter((version) => version !== error.version);
    }
  }
  return { surveyed, newer };
}

function extendList(file: string, added: readonly string[]): void {
  const text = fs.readFileSync(file, "utf8").replace(LIST_BODY, (body) => {
    const lines = [" "];
    for (const version of [...body.trim().split(/\s+/), ...added].sort(compareVersions)) {
      if (`${lines.at(-1)} ${version}`.length > LINE_WIDTH) lines.push(" ");
      lines[lines.length - 1] += ` ${version}`;
    }
    return `${lines.join("\n")}\n`;
  });
  replaceFile(file, text);
}

function describe({ version, name, differences, gates }: Change, root: string): string {
  const edits = Object.entries(gates).map(([id, value]) =>
    `edit ${id} in ${fileOfGate(id, root)}: add { since: "${version}", value: ${JSON.stringify(value)} }`
  );
  const others = GATES.filter(({ evidence }) => evidence.kind === "observed" && evidence.case === name);
  const advice = edits.length > 0 ? edits : [
    `no gate reads this part${
      others.length > 0 ? ` (the case backs ${others.map(({ id }) => id).join(", ")})` : ""
    }: ` +
    "add one if it changes what Muster says",
  ];
  return `${[`${version}: ${name}`, ...differences.map((line) => `  ${line}`), ...advice].join("\n  ")}\n`;
}

/** Some ids are put together by a function, so the last part is looked for when the whole is not found. */
function fileOfGate(id: string, root: string): string {
  const folder = "core/tables/gates";
  const files = fs.readdirSync(path.join(root, folder)).map((name) => `${folder}/${name}`);
  const holding = (text: string): string | undefined =>
    files.find((file) => fs.readFileSync(path.join(root, file), "utf8").includes(`"${text}"`));
  return holding(id) ?? holding(id.split(".").at(-1)!) ?? `${folder}/`;
}
