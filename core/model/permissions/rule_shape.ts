import { nearest } from "../../base/nearest.ts";
import { isMcpTool, KNOWN_TOOLS } from "../../tables/tools.ts";
import { malformed, type RuleFlaw } from "./flaw.ts";

const knownTool = (name: string): string | undefined =>
  KNOWN_TOOLS.find((known) => known.toLowerCase() === name.toLowerCase());

/** The flaw of a string that is not one `Tool` or `Tool(pattern)`, with the rule that it seems to stand for. */
export function shapeFlaw(text: string): RuleFlaw | undefined {
  if (text.trim() === "") return malformed("it is empty", undefined, "remove it");
  if (text !== text.trim()) return malformed("it starts or ends with a space", text.trim());
  const [, name, rest] = /^([\w*-]*)(.*)$/s.exec(text)!;
  if (name !== "" && rest.startsWith("(")) return parenthesesFlaw(name, rest) ?? lowercaseFlaw(name, rest);
  if (isMcpTool(text)) return undefined;
  if (KNOWN_TOOLS.includes(name) && /^[\s:]/.test(rest)) {
    const pattern = rest.replace(/^[\s:]+/, "").replace(/^\((.*)\)$/s, "$1");
    const meant = /^\*?$/.test(pattern) ? name : `${name}(${pattern})`;
    return malformed("a pattern must follow the tool's name directly, in parentheses", meant);
  }
  const isName = rest === "" && (/^[A-Z*]|[_*]/.test(name) || knownTool(name) || isSlipFor(name));
  return isName ? lowercaseFlaw(name, "") : withoutTool(text);
}

function isSlipFor(name: string): boolean {
  return name.length > 5 && nearest(name, KNOWN_TOOLS) !== undefined;
}

function parenthesesFlaw(name: string, rest: string): RuleFlaw | undefined {
  if (/^\(\s*\)?$/.test(rest)) return malformed("it has empty parentheses");
  if (!rest.includes(")")) return malformed("it has no closing parenthesis", `${name}${rest})`);
  if (!rest.endsWith(")")) return malformed("it has text after its closing parenthesis");
  const next = /^\([^()]*\),\s*(\w+)\(/.exec(rest)?.[1];
  return next && KNOWN_TOOLS.includes(next)
    ? malformed("it is several rules in one string", undefined, "give each rule a string of its own")
    : undefined;
}

function lowercaseFlaw(name: string, rest: string): RuleFlaw | undefined {
  if (!/^[a-z][^_]*$/.test(name)) return undefined;
  const tool = knownTool(name) ?? (isSlipFor(name) ? nearest(name, KNOWN_TOOLS) : undefined);
  return malformed("it starts with a lowercase letter", tool && tool + rest);
}

function withoutTool(text: string): RuleFlaw {
  if (/^[A-Z]\w* [A-Z]/.test(text)) return malformed("a tool's name has no spaces");
  // `./deploy` and `./secrets` look alike.
  if (/^\.\/[\w-]+$/.test(text)) {
    const help = `write \`Bash(${text}:*)\` for a command, or \`Read(${text})\` for a file`;
    return malformed("it names no tool", undefined, help);
  }
  if (!/\s|:\*$/.test(text) && /[./]/.test(text)) {
    return malformed("it is a path with no tool", `Read(${text.replace(/^\/(?!\/)/, "//")})`);
  }
  const command = text.replace(/ ?:?\*$/, "");
  return malformed("it is a command with no tool", `Bash(${command.includes("*") ? text : `${command}:*`})`);
}
