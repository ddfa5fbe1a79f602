import { safeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { loaded } from "../../../model/agents/agent.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import { MODEL_VARIABLE, modelVariableInherit, modelVariableWins } from "../../../tables/gates/models.ts";
import { agentSubjects } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent } from "../_examples.ts";
import { withVariables, writtenVariable } from "./_variables.ts";

const REVIEWER = { ".claude/agents/reviewer.md": agent("reviewer", "model: opus") };

export const modelVariableConflict: Rule<SettingsFile> = {
  id: "model-variable-conflict",
  title: "Subagent model variable that conflicts",
  severity: "error",
  summary: `\`${MODEL_VARIABLE}\` is \`inherit\`, or differs from the model that an agent names.`,
  why:
    "On older releases the variable overrides every agent's `model`, and on newer ones it yields to it, so one team " +
    "runs different models. `inherit` was first sent to the API as a model's name, then forced the main model, " +
    "and now means nothing.",
  bad: { ...REVIEWER, ...withVariables({ [MODEL_VARIABLE]: "inherit" }) },
  good: { ...REVIEWER, ...withVariables({}) },
  subjects: ({ settingsFiles }) => settingsFiles,
  *check(settings, release, workspace) {
    const { file, json } = settings;
    const value = writtenVariable(settings, MODEL_VARIABLE);
    if (!value) return;
    const path = ["env", MODEL_VARIABLE];
    const place = { file, extent: json.valueExtent(path) };
    const inherit = value === "inherit" ? release.read(modelVariableInherit) : undefined;
    if (inherit === "unset") return;
    const fix = inherit && safeFix(...json.removal(path));
    if (inherit === "sent") {
      const message = "Subagents ask the API for a model named `inherit`";
      yield { ...place, message, help: "remove the variable", fix };
      return;
    }
    const others = agentSubjects(workspace).flatMap((subject) => loaded(subject, release) ?? []).filter(
      ({ fields }) => {
        const model = fields.get("model");
        return typeof model === "string" && model !== value;
      },
    );
    if (others.length === 0) return;
    const agents = `${code(others[0].id)}${others.length > 1 ? " and other agents" : ""}`;
    yield release.read(modelVariableWins)
      ? {
        ...place,
        message: `The \`model\` of ${agents} is overridden: this variable takes precedence`,
        help: "remove the variable, and name a model in each agent",
        severity: "warning",
        fix,
      }
      : {
        ...place,
        message: `This model is not used by ${agents}: an agent's own \`model\` takes precedence`,
        help: "remove `model` from the agents that should follow the variable",
        severity: "note",
      };
  },
};
