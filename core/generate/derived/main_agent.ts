import leadTemplate from "../../../templates/agents/lead.md" with { type: "text" };
import { code } from "../../base/text.ts";
import { suggestId } from "../../model/agents/lookup.ts";
import { mainAgentFromPlugin, mainAgentToolsLimit } from "../../tables/gates/main_agent.ts";
import { pluginSettingsSetAgent } from "../../tables/gates/plugin_settings.ts";
import { everyRelease, formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import { type Target, withSetting } from "../../tables/releases/target.ts";
import { fill, jsonFile, type Output } from "../files.ts";
import type { Spec } from "../spec/spec.ts";
import { agentToolName } from "./rules.ts";
import { withBothShells } from "./twins.ts";

const LEAD_TOOLS = ["Read", "Grep", "Glob", "Edit", "Write", "Bash", "Skill", "AskUserQuestion", "SendMessage"];

/** The file of a lead agent that may spawn these roles and no others. */
export function leadAgent(roles: readonly string[], target: Target): string {
  const spawning = roles.length === 0 ? [] : [`${agentToolName(target)}(${roles.join(", ")})`];
  return fill(leadTemplate, { tools: [...spawning, ...withBothShells(LEAD_TOOLS, target)].join(", ") });
}

/** The plugin's own `settings.json`, where the whole target lets it name the main agent, and what `main` cannot do. */
export function mainAgentOutput({ main }: Spec, target: Target, ids: readonly string[]): Output {
  if (main === undefined) return { files: {}, notes: [] };
  const notes: string[] = [];
  if (!ids.includes(main)) {
    const meant = suggestId(main, ids);
    notes.push(
      `main is ${code(main)}, which is not an agent of this plugin${meant ? `; did you mean ${code(meant)}?` : "."}`,
    );
  }
  const ignored = releasesWhere(target, (release) => !release.read(mainAgentFromPlugin));
  if (ignored.length > 0) notes.push(`On ${formatRanges(ignored)} settings cannot make ${code(main)} the main agent.`);
  const unlimited = releasesWhere(
    withSetting(target, { headless: true }),
    (release) => release.read(mainAgentFromPlugin) && !release.read(mainAgentToolsLimit),
  );
  if (unlimited.length > 0) {
    notes.push(
      `On ${formatRanges(unlimited)} the tools of ${
        code(main)
      } do not limit it in headless mode (\`claude -p\`): it can spawn any agent that is not denied.`,
    );
  }
  if (everyRelease(target, (release) => release.read(pluginSettingsSetAgent))) {
    return { files: { "settings.json": jsonFile({ agent: main }) }, notes };
  }
  return {
    files: {},
    notes: [
      ...notes,
      `${code(main)} becomes the main agent once the settings are applied, or with "claude --agent ${main}".`,
    ],
  };
}
