import { valueAt } from "../../base/values.ts";
import { sessionWith, type Surroundings, variableIn } from "../../model/session/effective/context.ts";
import {
  effectiveConcurrency,
  effectiveDepth,
  effectiveSessionCap,
  limitFlaw,
} from "../../model/session/effective/limits.ts";
import type { SettingsFile } from "../../model/settings/files.ts";
import { isIgnored } from "../../model/settings/flaws.ts";
import { readSettings } from "../../model/settings/settings.ts";
import { writtenField } from "../../model/written_fields.ts";
import * as gates from "../../tables/gates/limits.ts";
import type { Release } from "../../tables/releases/release.ts";
import { agentSubjects } from "../../workspace/agents.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { keptFromSubagents } from "./session.ts";
import { inactive, lostWith, type Subject } from "./subject.ts";

const LIMITS = [
  { name: "depth", variable: gates.DEPTH_VARIABLE, honoured: gates.depthVariable, effective: effectiveDepth },
  {
    name: "concurrency",
    variable: gates.CONCURRENCY_VARIABLE,
    honoured: gates.concurrencyVariable,
    effective: effectiveConcurrency,
  },
  {
    name: "subagents per session",
    variable: gates.SESSION_CAP_VARIABLE,
    honoured: gates.sessionCapVariable,
    effective: effectiveSessionCap,
    onlyIfSet: true,
  },
];

type Limit = typeof LIMITS[number];

const IGNORED = { unread: "ignored on this release", invalid: "ignored: it is not a positive whole number" };

/** A row for each limit that a settings file sets. Where none does and there are agents, one for the default. */
export function limitRows(workspace: Workspace): Subject[] {
  const agents = agentSubjects(workspace);
  const limits = LIMITS.flatMap((limit): Subject[] => {
    const { name, variable, onlyIfSet } = limit;
    const setting = workspace.settingsFiles.filter(({ json }) => valueAt(json.value, "env", variable) !== undefined);
    if (setting.length === 0 && agents.length > 0 && !onlyIfSet) {
      return [{
        kind: "limit",
        name,
        at: (release) => ({
          active: true,
          status: "the default applies",
          facts: factsOf(limit, sessionWith([]), release),
        }),
      }];
    }
    return setting.map((settings) => ({
      kind: "limit",
      name,
      file: settings.file,
      extent: {
        start: settings.json.keyExtent(["env", variable]).start,
        end: settings.json.valueExtent(["env", variable]).end,
      },
      at: (release) => outcomeIn(settings, limit, release),
    }));
  });
  const tools: Subject = {
    kind: "limit",
    name: "tools of agents that list none",
    at: (release) => ({ active: true, status: "applies", facts: { "withheld": keptFromSubagents(release) } }),
  };
  return agents.some(({ file }) => !writtenField(file, "tools")) ? [...limits, tools] : limits;
}

/** A limit that is not in effect still says what holds in its place. */
function outcomeIn(settings: SettingsFile, limit: Limit, release: Release): Outcome {
  const session = sessionWith(readSettings([settings], release));
  const facts = factsOf(limit, session, release);
  if (isIgnored(settings, release)) return { ...lostWith("file"), facts };
  const text = variableIn(session, limit.variable);
  if (text === undefined) return { ...inactive("ignored in this file"), facts };
  const flaw = limitFlaw(text, limit.honoured, release);
  return flaw ? { ...inactive(IGNORED[flaw]), facts } : { active: true, status: "applies", facts };
}

function factsOf({ effective }: Limit, session: Surroundings, release: Release): Outcome["facts"] {
  const { value, reason } = effective(session, release);
  return { value: `${value ?? "no known limit"} (${reason.replace(/CLAUDE_CODE_\w+/, "the variable")})` };
}
