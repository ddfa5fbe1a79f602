import { UsageError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { resolve } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { parsePermissionRule } from "../../syntax/permission.ts";
import { isMcpTool, KNOWN_TOOLS, toolOf } from "../../tables/tools.ts";

/** One use of a tool. */
export interface ToolCall {
  /** As it was written. */
  readonly text: string;
  /** `Agent` for `Task`. */
  readonly tool: string;
  /** The command, path, URL, agent or skill. */
  readonly argument?: string;
  /** Further keys of the tool's input, such as `model`. */
  readonly parameters?: Readonly<Record<string, unknown>>;
}

/** The folders that a call's path is taken from. Both are absolute. */
export interface CallFolders {
  readonly cwd: string;
  readonly home?: string;
}

/** For each tool with a main argument: its key in the input, an example, and the other keys that the tool requires. */
const INPUTS = new Map<string, readonly [key: string, example: string, rest?: object]>([
  ["Bash", ["command", "git status"]],
  ["PowerShell", ["command", "Get-ChildItem"]],
  ["Read", ["file_path", "src/app.ts"]],
  ["Write", ["file_path", "src/app.ts", { content: "text\n" }]],
  ["Edit", ["file_path", "src/app.ts", { old_string: "", new_string: "text\n" }]],
  ["NotebookEdit", ["notebook_path", "report.ipynb", { new_source: "text", cell_type: "code", edit_mode: "insert" }]],
  ["Glob", ["path", "src", { pattern: "*" }]],
  ["Grep", ["path", "src", { pattern: "text" }]],
  ["WebFetch", ["url", "https://example.com/page", { prompt: "Summarize the page." }]],
  ["WebSearch", ["query", "release notes"]],
  ["Agent", ["subagent_type", "Explore", { description: "Do a task", prompt: "Do the task." }]],
  ["Skill", ["skill", "deploy"]],
]);

const NORMAL_PATH = /^\/?\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*$/;
const ARGUMENT_OPTIONAL = ["Glob", "Grep", "WebSearch"];

/**
 * Reads a call that is spelt as a rule is, such as `Bash(git push -f)`. Nothing in it is a wildcard.
 *
 * @throws {UsageError} when the text is not such a call.
 */
export function parseCall(text: string, parameters?: ToolCall["parameters"]): ToolCall {
  const rule = parsePermissionRule(text.trim());
  const refuse = (why: string): UsageError => new UsageError(`${code(text)} is not a tool call: ${why}`);
  if (!rule) {
    const meant = /^[^()]+$/.test(text) ? `Bash(${text.trim()})` : "Bash(git status)";
    throw refuse(`write the tool and its argument as in a rule, such as ${code(meant)}`);
  }
  const tool = toolOf(rule.tool);
  const argument = rule.specifier?.trim();
  if (tool.includes("*")) throw refuse("name one tool, with no `*`");
  if (isMcpTool(tool) && !/^mcp__.+__./.test(tool)) throw refuse("name a server's tool, as in `mcp__server__tool`");
  if (!isMcpTool(tool) && !KNOWN_TOOLS.includes(tool)) {
    const meant = nearest(tool, KNOWN_TOOLS) ?? (argument === undefined ? `Bash(${tool})` : undefined);
    throw refuse(`no tool is called ${code(tool)}${meant ? `. Did you mean ${code(meant)}?` : ""}`);
  }
  const example = INPUTS.get(tool)?.[1];
  if (argument === undefined && example !== undefined && !ARGUMENT_OPTIONAL.includes(tool)) {
    throw refuse(`${tool} needs an argument, as in ${code(`${tool}(${example})`)}`);
  }
  if (argument !== undefined && example === undefined) throw refuse(`write ${code(tool)} with no parentheses`);
  if (tool === "WebFetch") return { text, tool, argument: urlOf(argument!, refuse), parameters };
  return { text, tool, argument, parameters };
}

/** The key of a tool's input that holds a call's argument. */
export function argumentKey(tool: string): string | undefined {
  return INPUTS.get(tool)?.[0];
}

/** The absolute path that a call of a file tool names. */
export function pathOfCall({ tool, argument = "." }: ToolCall, folders: CallFolders): string | undefined {
  return argumentKey(tool)?.endsWith("path") ? absolutePath(argument, folders) : undefined;
}

/** With no home folder, `~` stands for one that is outside every project. */
export function absolutePath(path: string, { cwd, home = "/~" }: CallFolders): string {
  // Most paths are in their normal form already, and normalizing is the dearest step of a decision.
  if (path === ".") return cwd;
  if (NORMAL_PATH.test(path)) return path.startsWith("/") ? path : `${cwd === "/" ? "" : cwd}/${path}`;
  return /^~(\/|$)/.test(path) ? resolve(home, `.${path.slice(1)}`) : resolve(cwd, path.replace(/^\/+/, "/"));
}

/** The `tool_input` that a release gets from the model for a call, and passes on to hooks. */
export function toolInput(call: ToolCall, folders: CallFolders): Record<string, unknown> {
  const [key, example, rest] = INPUTS.get(call.tool) ?? [];
  if (key === undefined) return { ...call.parameters };
  if (call.tool === "Skill") {
    const [, skill, args] = /^\/?(\S*)\s*(.*)$/s.exec(call.argument!)!;
    return { skill, ...args && { args }, ...call.parameters };
  }
  return { [key]: pathOfCall(call, folders) ?? call.argument ?? example, ...rest, ...call.parameters };
}

function urlOf(argument: string, refuse: (why: string) => UsageError): string {
  const url = /^[a-z]+:\/\//i.test(argument) ? argument : `https://${argument.replace(/^domain:/, "")}`;
  if (!URL.canParse(url)) throw refuse(`${code(argument)} is not a URL`);
  return url;
}
