import { valueAt } from "../../base/values.ts";
import { type Reasoned, sessionWith } from "../../model/session/effective/context.ts";
import { effectiveConcurrency, effectiveDepth } from "../../model/session/effective/limits.ts";
import { readSettings } from "../../model/settings/settings.ts";
import { writtenField } from "../../model/written_fields.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../../tables/gates/limits.ts";
import { agentSubjects } from "../../workspace/agents.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { keptFromSubagents } from "./session.ts";
import type { Subject } from "./subject.ts";

const LIMITS = [
  { name: "depth", variable: DEPTH_VARIABLE, effective: effectiveDepth },
  { name: "concurrency", variable: CONCURRENCY_VARIABLE, effective: effectiveConcurrency },
];

/** A row for each limit that a settings file sets. Where none does and there are agents, one for the default. */
export function limitRows(workspace: Workspace): Subject[] {
  const agents = agentSubjects(workspace);
  const limits = LIMITS.flatMap(({ name, variable, effective }): Subject[] => {
    const setting = workspace.settingsFiles.filter(({ json }) => valueAt(json.value, "env", variable) !== undefined);
    if (setting.length === 0 && agents.length > 0) {
      return [{ kind: "limit", name, at: (release) => outcome(effective(sessionWith([]), release)) }];
    }
    return setting.map((settings) => ({
      kind: "limit",
      name,
      file: settings.file,
      extent: {
        start: settings.json.keyExtent(["env", variable]).start,
        end: settings.json.valueExtent(["env", variable]).end,
      },
      at: (release) => outcome(effective(sessionWith(readSettings([settings], release)), release)),
    }));
  });
  const tools: Subject = {
    kind: "limit",
    name: "tools of agents that list none",
    at: (release) => ({ active: true, status: "applies", facts: { "withheld": keptFromSubagents(release) } }),
  };
  return agents.some(({ file }) => !writtenField(file, "tools")) ? [...limits, tools] : limits;
}

function outcome({ value, reason }: Reasoned<number | null>): Outcome {
  const why = reason.replace(/CLAUDE_CODE_\w+/, "the variable");
  return { active: true, status: "applies", facts: { value: `${value ?? "no known limit"} (${why})` } };
}
