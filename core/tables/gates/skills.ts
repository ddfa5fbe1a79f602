import { arrivals, type Gate, observed } from "./gate.ts";

export const pluginSkillsFork: Gate<boolean> = {
  id: "skills.pluginFork",
  summary: "A plugin's skill or command with context: fork runs in a subagent. Earlier it runs in the conversation.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const skillAgentNeedsExactId: Gate<boolean> = {
  id: "skills.agentExactId",
  summary: "The agent key of a skill or command selects an agent only by its exact, full id.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("plugins/skill-agent"),
};

export const manualSkillsPreload: Gate<boolean> = {
  id: "skills.manualPreload",
  summary: "A skill with disable-model-invocation: true can be preloaded through an agent's skills.",
  history: [{ since: "2.1.62", value: false }],
  evidence: observed("agents/skill-preload"),
};

export const declaredSkillsAdd: Gate<boolean> = {
  id: "skills.declaredAdd",
  summary: "A plugin's skills/ is searched although its manifest has skills. Earlier that key replaces the folder.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.136", value: true }],
  evidence: observed("skills/loading"),
};

export const rootSkillLoads: Gate<boolean> = {
  id: "skills.pluginRoot",
  summary: "A SKILL.md in the folder of a plugin that has no skills/ and no skills key loads as a skill.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.142", value: true }],
  evidence: observed("skills/loading"),
};

export const pluginRootAsSkillsPath: Gate<boolean> = {
  id: "skills.rootPath",
  summary: "A manifest's skills may name the plugin's own folder, as ./ does.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.105", value: false }, { since: "2.1.142", value: true }],
  evidence: observed("skills/loading"),
};

export const skillIdsNormalised: Gate<boolean> = {
  id: "skills.idsNormalised",
  summary: "In a plugin skill's id, any character but a letter, a digit, _ or - becomes -, and a skill that the " +
    "manifest names by its own folder takes its id from name.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.94", value: true }],
  evidence: observed("skills/loading"),
};

export const syncedFolderReserved: Gate<boolean> = {
  id: "skills.syncedReserved",
  summary: "Outside a plugin, a skill whose folder is named synced is skipped.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.227", value: true }],
  evidence: observed("skills/loading"),
};

export const commandsSkipNodeModules: Gate<boolean> = {
  id: "skills.commandsSkipNodeModules",
  summary: "A project's commands inside a node_modules folder are skipped.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.353", value: true }],
  evidence: observed("skills/loading"),
};

export const pluginCommandsSkipNodeModules: Gate<boolean> = {
  id: "skills.pluginCommandsSkipNodeModules",
  summary: "A plugin's commands inside a node_modules folder are skipped.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.337", value: true }],
  evidence: observed("skills/loading"),
};

export const addedFoldersGiveCommands: Gate<boolean> = {
  id: "skills.addedCommands",
  summary: "A directory given with --add-dir adds its commands, and not only its skills.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.169", value: true }],
  evidence: observed("skills/loading"),
};

export const spacedNamesInvocable: Gate<boolean> = {
  id: "skills.spacedNames",
  summary: "A skill or command whose name contains a space is listed as a slash command.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.337", value: false }],
  evidence: observed("skills/loading"),
};

export const hiddenSkillsUnlisted: Gate<boolean> = {
  id: "skills.hiddenUnlisted",
  summary: "A skill with user-invocable: false is left out of the slash commands that a session lists at startup.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.74", value: true }],
  evidence: observed("skills/loading"),
};

export const skillBooleanWords: Gate<boolean> = {
  id: "skills.booleanWords",
  summary: "In a project's or user's skill, yes, on, 1 and true in any letter case count as true.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.218", value: true }],
  evidence: observed("skills/loading"),
};

export const pluginBooleanWords: Gate<boolean> = {
  id: "skills.pluginBooleanWords",
  summary: "In a plugin's skill, yes, on, 1 and true in any letter case count as true.",
  history: [{ since: "2.1.62", value: true }, { since: "2.1.73", value: false }, { since: "2.1.218", value: true }],
  evidence: observed("skills/loading"),
};

export const oddSkillValuesTolerated: Gate<boolean> = {
  id: "skills.oddValues",
  summary: "A skill loads although its model is not a string.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.97", value: true }],
  evidence: observed("skills/loading"),
};

export const oddPluginFlagsTolerated: Gate<boolean> = {
  id: "skills.oddPluginFlags",
  summary: "A plugin's skill loads although its disable-model-invocation or user-invocable is a number, a list or a " +
    "map.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.73", value: true }],
  evidence: observed("skills/loading"),
};

export const skillsReplaceBuiltins: Gate<boolean> = {
  id: "skills.replaceBuiltIns",
  summary: "A project's skill with the name of a built-in command runs in its place.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("skills/loading"),
};

export const dollarEscapes: Gate<boolean> = {
  id: "skills.dollarEscapes",
  summary: "A backslash keeps $1 and $ARGUMENTS in a skill from being replaced.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.163", value: true }],
  evidence: observed("skills/invoking"),
};

export const awkFieldsSpared: Gate<boolean> = {
  id: "skills.awkFields",
  summary: "The $1 of '{print $1}' in a skill is not taken for an argument.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.337", value: true }],
  evidence: observed("skills/invoking"),
};

export const amountsSpared: Gate<boolean> = {
  id: "skills.amounts",
  summary: "Amounts such as $1.00 and $1,000 in a skill are not taken for arguments.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.347", value: true }],
  evidence: observed("skills/invoking"),
};

export const unmatchedArgumentsKept: Gate<boolean> = {
  id: "skills.unmatchedArguments",
  summary: "A $N for which no argument is given stays in a skill's text. Earlier it is removed.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.210", value: true }],
  evidence: observed("skills/invoking"),
};

export const skillDirInSkills: Gate<boolean> = {
  id: "skills.skillDirVariable",
  summary: "${CLAUDE_SKILL_DIR} is substituted in a skill's text.",
  history: arrivals("2.1.62", "2.1.64", "2.1.67", "2.1.69"),
  evidence: observed("skills/invoking"),
};

export const projectDirInSkills: Gate<boolean> = {
  id: "skills.projectDirVariable",
  summary: "${CLAUDE_PROJECT_DIR} is substituted in the text of a project's skill or command.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.196", value: true }],
  evidence: observed("skills/invoking"),
};

export const projectDirInPluginSkills: Gate<boolean> = {
  id: "skills.pluginProjectDirVariable",
  summary: "${CLAUDE_PROJECT_DIR} is substituted in the text of a plugin's skill or command.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.139", value: true }],
  evidence: observed("skills/invoking"),
};

export const pluginDataInSkills: Gate<boolean> = {
  id: "skills.pluginDataVariable",
  summary: "${CLAUDE_PLUGIN_DATA} is substituted in the text of a plugin's skill or command.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.78", value: true }],
  evidence: observed("skills/invoking"),
};

export const effortInSkills: Gate<boolean> = {
  id: "skills.effortVariable",
  summary: "${CLAUDE_EFFORT} is substituted in the text of a skill or command.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.120", value: true }],
  evidence: observed("skills/invoking"),
};

export const shellSkipsCodeSpans: Gate<boolean> = {
  id: "skills.shellSkipsCodeSpans",
  summary: "A ! at the end of a code span does not start an inline shell command.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.129", value: true }],
  evidence: observed("skills/invoking"),
};

export const inlineShellNeedsApproval: Gate<boolean> = {
  id: "skills.inlineShellApproval",
  summary: "A skill fails when one of its inline shell commands is not read-only and no rule allows it, or contains " +
    "$(...).",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("skills/invoking"),
};

export const skillDisallowedTools: Gate<boolean> = {
  id: "skills.disallowedTools",
  summary: "A skill's disallowed-tools removes tools while the skill is active.",
  history: [{ since: "2.1.62", value: false }, { since: "2.1.152", value: true }],
  evidence: observed("skills/invoking"),
};

export const displayNameKeepsPrefix: Gate<boolean> = {
  id: "skills.displayNamePrefix",
  summary: "The / menu shows a plugin skill's name after the plugin's prefix. Earlier it shows the name alone.",
  history: [{ since: "2.1.116", value: false }, { since: "2.1.216", value: true }],
  evidence: observed("terminal/fork-mode", "terminal"),
};

export const indexedArguments: Gate<boolean> = {
  id: "skills.indexedArguments",
  summary: "$0, $1 and so on stand for a skill's arguments, counted from 0.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.19", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};

export const skillEffortField: Gate<boolean> = {
  id: "skills.effortField",
  summary: "A skill's or command's effort sets the effort level while it is active.",
  history: [{ since: "2.1.79", value: false }, { since: "2.1.80", value: true }],
  evidence: observed("terminal/skill-effort", "terminal"),
};

export const skillBackgroundField: Gate<boolean> = {
  id: "skills.backgroundField",
  summary: "A forked skill runs in the background unless it has background: false.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.218", value: true }],
  evidence: observed("terminal/agents", "terminal"),
  variants: {
    headless: {
      history: [{ since: "2.0.77", value: false }],
      evidence: observed("runtime/headless-defaults"),
    },
  },
};

export const workflowsAreCommands: Gate<boolean> = {
  id: "skills.workflows",
  summary: "A saved workflow, or one in a plugin, is a slash command with the name in its meta.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.154", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};

export const skillPathsList: Gate<boolean> = {
  id: "skills.pathsList",
  summary: "A skill's paths may be a YAML list. Earlier a list has no effect.",
  history: [{ since: "2.1.18", value: false }, { since: "2.1.84", value: true }],
  evidence: observed("terminal/later-fields", "terminal"),
};
