import { code } from "../../../base/text.ts";
import { textAt } from "../../../base/values.ts";
import { lookUpAgentFlag } from "../../../model/agents/lookup.ts";
import type { HookFile } from "../../../model/hooks/hook_file.ts";
import { jsonOf } from "../../../model/parsed.ts";
import { knownIds } from "../../../workspace/agents.ts";
import type { Rule } from "../../rule.ts";
import { agent, json, plugin, SETTINGS } from "../_examples.ts";
import { diagnoseName, missFix, missHelp } from "./_references.ts";

const withMain = (name: string): Record<string, string> =>
  plugin({ "agents/team/lead.md": agent("lead"), [SETTINGS]: json({ agent: name }) });

export const mainAgentMisses: Rule<HookFile> = {
  id: "main-agent-misses",
  title: "The agent setting matches no agent",
  severity: "error",
  summary: "An `agent` setting that selects no agent.",
  why: "The main conversation then runs with the default prompt and every tool, not as the agent that was meant.",
  bad: withMain("kit:lead"),
  good: withMain("kit:team:lead"),
  subjects: ({ settingsFiles, plugins }) => [
    ...settingsFiles,
    ...plugins.flatMap((plugin) => {
      const file = plugin.folder.at("settings.json");
      return jsonOf(file) ? [{ file, json: jsonOf(file)!, plugin }] : [];
    }),
  ],
  *check({ file, json, plugin }, release, workspace) {
    const name = textAt(json.value, "agent");
    if (!name || lookUpAgentFlag(name, knownIds(workspace, release), release) !== undefined) return;
    const miss = diagnoseName(name, plugin, workspace, release);
    if (!miss) return;
    const message = `The main conversation does not run as ${code(name)}: no agent in these files has that id`;
    yield {
      file,
      extent: json.valueExtent(["agent"]),
      message,
      help: missHelp(miss),
      severity: miss.severity,
      isAbsence: miss.isAbsence,
      fix: missFix(miss, json.valueExtent(["agent"]), JSON.stringify),
    };
  },
};
