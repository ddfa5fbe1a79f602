import { displayPath, folded } from "../../../base/path.ts";
import { code } from "../../../base/text.ts";
import { foldAgentType } from "../../../guard/fold.ts";
import type { RuleRun } from "../../../lint/run_rules.ts";
import { nameFault } from "../../../model/agents/folder_agents.ts";
import type { Entry } from "../../../source/entry.ts";
import { whyInvalidOnWindows } from "../../../syntax/windows_name.ts";
import { parseDocument } from "../../../syntax/yaml.ts";
import { passes } from "../../../tables/releases/spans.ts";
import type { Context } from "../context.ts";
import { AGENT_IDS } from "../names/agents.ts";
import { type Use, usesOnLines } from "../navigation.ts";
import { placeOf, placesText } from "./places.ts";
import type { Subject } from "./subject.ts";

/** Why an agent cannot have a name, if it cannot. `to` is where its file would move. */
export function whyRefused(
  subject: Subject,
  name: string,
  to: Entry | undefined,
  uses: readonly Use[],
  run: RuleRun,
): string | undefined {
  return invalidity(name, subject.context) ?? fileNameFault(to) ?? conflict(subject, name, to, uses, run);
}

function invalidity(name: string, { target }: Context): string | undefined {
  if (/[:/]/.test(name)) return "only the last part of an id can change here; to change its folder, move the file";
  if (!/^[a-z\d][\w-]*$/i.test(name)) {
    return "a name is letters, digits, hyphens and underscores, and starts with a letter or a digit";
  }
  if (typeof parseDocument(name).toJS() !== "string") return "YAML does not read that name as text";
  return [...passes(target, (release) => nameFault(name, release))].find(({ value }) => value)?.value;
}

function fileNameFault(file: Entry | undefined): string | undefined {
  const reason = file && whyInvalidOnWindows(file.name);
  return reason && `Windows could not check out its file, since ${reason}`;
}

/** Why a name is not free, if it is not. */
function conflict(
  subject: Subject,
  name: string,
  to: Entry | undefined,
  uses: readonly Use[],
  run: RuleRun,
): string | undefined {
  const { term, context, prefix } = subject;
  // A `subagent_type` overlooks case and separators, so ids that differ only in those are not told apart.
  const rival = [context, ...new Set(uses.map((use) => use.context))].flatMap((seer) => AGENT_IDS.all(seer))
    .find((other) => other.name !== term.name && foldAgentType(other.name) === foldAgentType(prefix + name));
  if (rival) {
    const where = rival.definition
      ? `in ${displayPath(run.workspace.root.path, rival.definition.file.path)}`
      : "built in";
    return `the agent ${code(rival.name)} is already ${where}`;
  }
  const namesake = to?.parent?.children.find((file) => file !== context.file && folded(file.name) === folded(to.name));
  if (namesake) return `the file ${displayPath(run.workspace.root.path, namesake.path)} already exists`;
  const shortened = usesOnLines(run, new RegExp(name, "g")).find(({ mention, terms, context: seer }) =>
    mention.name === name && !mention.defines && AGENT_IDS.find!(term.name, seer).length > 0 &&
    terms.some((other) => other.kind === "agent" && other.name !== name && other.name !== term.name)
  );
  if (!shortened) return undefined;
  const [where, other] = [placesText([placeOf(shortened)], run), code(shortened.terms[0].name)];
  return `${where} uses that name for ${other}; write the full id there first`;
}
