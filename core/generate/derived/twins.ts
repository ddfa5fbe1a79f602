import type { RuleText } from "../../model/permissions/written_rules.ts";
import { formatPermissionRule, parsePermissionRule } from "../../syntax/permission.ts";
import { type Counterpart, COUNTERPARTS, OTHER_ALIASES } from "../../tables/cmdlets.ts";
import { toolExists } from "../../tables/gates/tool_names.ts";
import { everyRelease } from "../../tables/releases/spans.ts";
import { type Target, withSetting } from "../../tables/releases/target.ts";
import { toolOf } from "../../tables/tools.ts";

/** The PowerShell rules that stand for one Bash rule. */
export interface Twins {
  readonly rules: readonly string[];
  /** PowerShell has a way to do the same that these rules do not match. */
  readonly hasGap?: boolean;
}

/** Syntax that means something else in PowerShell, and a variable set before the command, which it does not have. */
const BASH_SYNTAX = /[$`\\<>(){}]|^\w+=/;

/** Whether files are written for Windows too. */
export function coversWindows({ platforms }: Pick<Target, "platforms">): boolean {
  return platforms?.includes("windows") ?? false;
}

/** Whether some Windows machine of the target can have the PowerShell tool. Releases without it pass over its name. */
export function needsPowerShell(target: Target): boolean {
  const lacksTool = (windows: Target): boolean =>
    everyRelease(windows, (release) => !release.read(toolExists.get("PowerShell")!));
  return coversWindows(target) && !lacksTool(withSetting(target, { platforms: ["windows"] }));
}

/** A list of tools with PowerShell after each Bash, unless it names PowerShell itself. */
export function withBothShells(tools: readonly string[], target: Target): readonly string[] {
  if (tools.some((entry) => toolOf(entry) === "PowerShell") || !needsPowerShell(target)) return tools;
  return tools.flatMap((entry) => toolOf(entry) === "Bash" ? [entry, entry.replace("Bash", "PowerShell")] : [entry]);
}

/** The twins of a rule. Those of a deny or ask rule may match more than it does, and those of an allow rule never do. */
export function powerShellTwins(list: RuleText["list"], text: string): Twins {
  const rule = parsePermissionRule(text);
  if (rule?.tool !== "Bash") return { rules: [] };
  const command = rule.specifier?.trim().replace(/:\*$/, " *") ?? "*";
  if (command === "*") return { rules: ["PowerShell"] };
  const { rules, hasGap } = list === "allow" ? allowed(command) : stopped(command);
  return { rules: rules.map((specifier) => formatPermissionRule({ tool: "PowerShell", specifier })), hasGap };
}

/** PowerShell rules ignore case, so one for `git branch -d` would allow `-D` too. */
function allowed(command: string): Twins {
  const [program] = command.toLowerCase().split(/[\s*]/);
  const isOwnName = /^[\w./-]+$/.test(program) && !Object.hasOwn(COUNTERPARTS, program) &&
    !OTHER_ALIASES.includes(program);
  // `ls*` is `lsof` in Bash, and `get*` every cmdlet that starts so.
  const isWholeName = command[program.length] !== "*" || program.includes("/");
  const isSame = isOwnName && isWholeName && !BASH_SYNTAX.test(command) && !/\s-[a-z]/i.test(command);
  return isSame ? { rules: [command] } : { rules: [], hasGap: true };
}

function stopped(command: string): Twins {
  // A star at the end of a word may stand for further words.
  const [program, ...words] = command.replace(/^(\w+)\*$/, "$1 *").split(/\s+/);
  const hasGap = BASH_SYNTAX.test(command);
  if (program.includes("/") && !program.includes(":")) {
    // The same script, with either slash and any extension: `.\gradlew.bat` for `./gradlew`.
    const anySpelling = `${program.replaceAll("/", "*")}*`.replace(/\*+/g, "*");
    return { rules: [[anySpelling, ...words].join(" ")], hasGap };
  }
  if (!Object.hasOwn(COUNTERPARTS, program)) return { rules: [command], hasGap };
  const counterpart = COUNTERPARTS[program];
  const patterns = cmdletArguments(counterpart, words);
  const rules = counterpart.cmdlets.flatMap((cmdlet) => patterns.map((pattern) => `${cmdlet} ${pattern}`.trim()));
  if (rules.length === 0) return { rules: [command], hasGap: true };
  return { rules: counterpart.isAlias ? rules : [command, ...rules], hasGap };
}

/** Patterns for a cmdlet's arguments, whose parameters come in any order and can be cut short. None for words that it lacks. */
function cmdletArguments({ recurses, idleFlags, hasOwnOperand }: Counterpart, words: readonly string[]): string[] {
  const flags = words.filter((word) => word.startsWith("-")).map((word) => word.replace(/\*$/, ""));
  const isRecursive = (flag: string): boolean => recurses === true && /^(?:-f?[rR]f?|--recursive)$/.test(flag);
  if (!flags.every((flag) => isRecursive(flag) || idleFlags?.test(flag))) return [];
  const operands = words.filter((word) => !word.startsWith("-")).join(" ");
  if (operands === "" && flags.length === 0) return [""];
  if (/^[* ]*$/.test(operands)) return flags.some(isRecursive) ? ["-r*", "* -r*"] : ["*"];
  if (hasOwnOperand && !operands.startsWith("* ")) return [];
  const endings = operands.endsWith("*") ? [operands] : [operands, `${operands} -*`];
  return operands.startsWith("*") ? endings : endings.flatMap((ending) => [ending, `-* ${ending}`]);
}
