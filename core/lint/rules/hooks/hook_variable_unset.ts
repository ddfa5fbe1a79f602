import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import type { VariableRead } from "../../../syntax/hook_script.ts";
import { userConfigNeedsExecForm } from "../../../tables/gates/hook_handlers.ts";
import { hasEnvFile, isToolEvent } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { withHandler } from "./_hooks.ts";
import { eventsOf, type HookProgram, programsOf } from "./_scripts.ts";

/** Variables that people expect, each with the field of the hook's input that has the value. */
const FIELDS: readonly [RegExp, string][] = [
  [/^(?:CLAUDE_(?:CODE_|HOOK_)?)?TOOL_NAME$|^CLAUDE_TOOL$/, "tool_name"],
  [/^(?:CLAUDE_(?:CODE_|HOOK_)?)?TOOL_(?:OUTPUT|RESULT|RESPONSE)$/, "tool_response"],
  [
    /^(?:CLAUDE_(?:CODE_|HOOK_)?(?:TOOL_)?(?:INPUT_|ARG_|PARAM_|EDITED_|CHANGED_|MODIFIED_)?|TOOL_(?:INPUT_)?)FILE(?:S|_?PATHS?)?$|^FILE_?PATHS?$/,
    "tool_input.file_path",
  ],
  [/^(?:CLAUDE_(?:BASH_|TOOL_)?(?:INPUT_)?|TOOL_(?:INPUT_)?)COMMAND$/, "tool_input.command"],
  [/^(?:CLAUDE_(?:CODE_|HOOK_)?)?TOOL_(?:INPUT|ARG|PARAM)\w*$|^CLAUDE_(?:HOOK_)?(?:INPUT|PAYLOAD)$/, "tool_input"],
  [/^(?:CLAUDE_(?:USER_)?|USER_)PROMPT$/, "prompt"],
  [/^CLAUDE_NOTIFICATION(?:_MESSAGE)?$|^CLAUDE_MESSAGE$/, "message"],
  [/^CLAUDE_(?:HOOK_EVENT|EVENT)(?:_NAME|_TYPE)?$/, "hook_event_name"],
  [/^CLAUDE_SESSION_ID$/, "session_id"],
  [/^CLAUDE_TRANSCRIPT(?:_PATH)?$/, "transcript_path"],
  [/^CLAUDE_(?:CWD|WORKING_DIR(?:ECTORY)?)$/, "cwd"],
];

/** Variables that people expect, each with the one that has the folder. */
const FOLDERS: readonly [RegExp, string][] = [
  [/^CLAUDE_(?:PROJECT(?:_ROOT|_PATH|_DIRECTORY)?|WORKSPACE(?:_DIR|_ROOT)?|CODE_PROJECT_DIR)$/, "CLAUDE_PROJECT_DIR"],
  [/^CLAUDE_(?:PLUGIN_(?:DIR|PATH)|SKILL_(?:DIR|ROOT))$/, "CLAUDE_PLUGIN_ROOT"],
];

const PLACEHOLDER =
  /\{\{ ?(?:tool|file)[\w.]* ?\}\}|\$\{(?:tool(?:_input)?\.[\w.]+|file(?:_?[pP]ath)?)\}|\$(?:file_path|FILE)\b/;
const FIRST_ARGUMENT =
  /^\w+="?\$\{?1\b(?!:?-[^}])|^ {0,4}\w+ = sys\.argv\[1\]|^(?:const|let|var) \w+ = process\.argv\[2\]/m;
const TOP_LEVEL_FIELD =
  /\bjq (?:-\w+ )*["']?\.(command|file_path|(?:input|params|parameters|arguments|args|tool_args)\.\w+)\b/;

export const hookVariableUnset: Rule<HookSite> = {
  id: "hook-variable-unset",
  title: "Hook reads a variable that is never set",
  severity: "warning",
  summary: "A hook that looks for its input in a variable, an argument or a placeholder that Claude Code never fills.",
  why: "A hook gets the call as JSON on standard input, and in no other way. `$CLAUDE_TOOL_INPUT`, " +
    "`$CLAUDE_FILE_PATH` and the like are always empty, so a guard that tests them lets every call through.",
  bad: withHandler({ command: 'case "$CLAUDE_TOOL_INPUT" in *deploy*) exit 2;; esac' }),
  good: withHandler({ command: 'case "$(cat)" in *deploy*) exit 2;; esac' }),
  subjects: hookSites,
  *check(site, release, { settingsFiles }) {
    const isInSettings = (name: string): boolean =>
      settingsFiles.some(({ json }) => valueAt(json.value, "env", name) !== undefined);
    for (const program of programsOf(site, release)) {
      const reported = new Set<string>();
      for (const variable of program.variables) {
        const { name } = variable;
        const help = reported.has(name) ? undefined : adviceFor(variable, program, site);
        if (!help || isSetBy(program, name) || isInSettings(name)) continue;
        reported.add(name);
        const message = `Claude Code does not set ${code(name)} for this hook, so it is empty`;
        yield { file: program.file, extent: program.place(variable), message, help };
      }
      yield* otherChannels(program, release);
    }
  },
};

function adviceFor({ name, hasDefault }: VariableRead, program: HookProgram, site: HookSite): string | undefined {
  const field = FIELDS.find(([names]) => names.test(name))?.[1];
  if (field) {
    // A script that also reads the field keeps the variable as a second way in.
    const readsField = program.readsStdin && program.code.includes(field.split(".").at(-1)!);
    const mayInherit = !name.startsWith("CLAUDE_") && /^[ \t]*(?:source|\.) |\beval\b/m.test(program.code);
    const isOptional = hasDefault && !field.startsWith("tool_") && field !== "prompt";
    return readsField || mayInherit || isOptional ? undefined : fromInput(field);
  }
  if (program.variables.some((other) => other.name === name && other.hasDefault)) return undefined;
  if (name === "CLAUDE_ENV_FILE" && !eventsOf(program).some(hasEnvFile)) return "write to it in a `SessionStart` hook";
  if (name === "CLAUDE_PLUGIN_DATA" && !site.plugin) {
    return "use a folder under `CLAUDE_PROJECT_DIR`: only a plugin has this one";
  }
  const folder = FOLDERS.find(([names]) => names.test(name))?.[1];
  if (folder !== "CLAUDE_PLUGIN_ROOT") return folder && `use ${code(folder)}`;
  if (!site.pluginRoot) return "write the path from `CLAUDE_PROJECT_DIR`";
  return `write the path from ${code(folder)}, which is the ${site.plugin ? "plugin" : "skill"}'s folder`;
}

function isSetBy({ code, hooks }: HookProgram, name: string): boolean {
  const setting = new RegExp(`\\b${name}(?:["']\\])? ?=(?!=)|\\b(?:for|read|local)\\b[\\w -]{0,80} ${name}\\b`);
  return [code, ...hooks.map(({ line }) => line)].some((text) => setting.test(text));
}

function* otherChannels(program: HookProgram, release: Release): Generator<Problem> {
  const { file, hooks, isInline, readsStdin } = program;
  const at = ({ 0: text, index }: RegExpExecArray) => ({
    file,
    extent: program.place({ start: index, end: index + text.length }),
  });
  const option = isInline && !hooks[0].handler.args ? /\$\{user_config\.(\w+)\}/.exec(program.code) : null;
  if (option && release.read(userConfigNeedsExecForm)) {
    const message = `This hook fails: ${code(option[0])} is not allowed in a shell command`;
    yield { ...at(option), message, help: `write ${code(`$CLAUDE_PLUGIN_OPTION_${option[1].toUpperCase()}`)}` };
  }
  if (!eventsOf(program).every(isToolEvent)) return;
  const help = fromInput(hooks[0].group.matcher === "Bash" ? "tool_input.command" : "tool_input.file_path");
  const placeholder = isInline ? PLACEHOLDER.exec(program.code) : null;
  if (placeholder && !isSetBy(program, placeholder[0].replace(/[^\w.]/g, ""))) {
    yield { ...at(placeholder), message: `Claude Code does not fill in ${code(placeholder[0])}`, help };
  }
  const argument = isInline || readsStdin ? null : FIRST_ARGUMENT.exec(program.code);
  if (argument && hooks.every(({ scripts }) => scripts.length === 1 && !scripts[0].hasArguments)) {
    yield { ...at(argument), message: "This script reads an argument, and its hook is given none", help };
  }
  const isDirect = !/tool_input/i.test(program.code) && (isInline || hooks.every(({ line }) => !line.includes("|")));
  const field = isDirect && !/\.json\b/.test(program.code) ? TOP_LEVEL_FIELD.exec(program.code) : null;
  if (field) {
    const meant = `.tool_input.${field[1].split(".").at(-1)}`;
    yield { ...at(field), message: `A hook's input has no ${code(`.${field[1]}`)}`, help: `write ${code(meant)}` };
  }
}

function fromInput(field: string): string {
  return `read ${code(field)} from the JSON on standard input, as in ${code(`jq -r .${field}`)}`;
}
