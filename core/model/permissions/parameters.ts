import type { PermissionRule } from "../../syntax/permission.ts";
import { MAIN_PARAMETERS, TOOL_PARAMETERS } from "../../tables/tool_parameters.ts";
import { isMcpTool, toolOf } from "../../tables/tools.ts";

/** What a rule of the form `Tool(parameter:value)` asks of a call. */
export interface RuleParameter {
  readonly name: string;
  readonly value: string;
  /** It is the tool's main input, such as `command`, which this form cannot match. */
  readonly isMain: boolean;
}

/** The parameter that a rule names, if it names one of its tool's. */
export function parameterOf({ tool, specifier = "" }: PermissionRule): RuleParameter | undefined {
  const [, name, rest] = /^\s*(\w+)\s*:(.+)$/s.exec(specifier) ?? [];
  // `Bash(timeout:*)` is about the program of that name.
  if (name === undefined || (rest === "*" && (tool === "Bash" || tool === "PowerShell"))) return undefined;
  const isMain = MAIN_PARAMETERS.get(tool) === name;
  const isKnown = isMain || isMcpTool(tool) || TOOL_PARAMETERS.get(toolOf(tool))?.includes(name);
  return isKnown ? { name, value: rest.trim(), isMain } : undefined;
}
