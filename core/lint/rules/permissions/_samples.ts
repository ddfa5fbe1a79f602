import { once } from "../../../base/once.ts";
import type { ToolCall } from "../../../model/permissions/call.ts";
import { parameterOf } from "../../../model/permissions/parameters.ts";
import { isForWholeTool } from "../../../model/permissions/policy.ts";
import { parseCommandPattern } from "../../../syntax/command_rule.ts";
import { parsePathPattern } from "../../../syntax/path_rule.ts";
import { isMcpTool, toolOf } from "../../../tables/tools.ts";
import type { PolicyRule } from "./_policies.ts";

/** Stands for a `*`. No rule spells it, so a pattern that matches it there matches any text there. */
const ANY = "qzx0anything";

const ANCHORS = { root: "/", home: "~/", settings: "", cwd: "" };

/** Calls that between them stand for all that a rule names. There are none where a few calls cannot. */
export const samplesOf: (rule: PolicyRule) => readonly ToolCall[] = once((rule: PolicyRule) => {
  const tool = toolOf(rule.tool);
  if (parameterOf(rule)) return [];
  if (isMcpTool(tool)) {
    const name = (/^mcp__.+__./.test(tool) ? tool : `${tool}__*`).replaceAll("*", ANY);
    return [{ text: name, tool: name }];
  }
  if (tool.includes("*")) return [];
  const samples = argumentsOf(tool, isForWholeTool(rule) ? undefined : rule.specifier!);
  return samples.map((argument) => ({ text: `${tool}(${argument})`, tool, argument }));
});

function argumentsOf(tool: string, specifier: string | undefined): string[] {
  if (tool === "WebFetch") {
    const host = (specifier ?? "*").replace(/^domain:/, "");
    const hosts = [host, host.replace(/^\*(?=\.|$)/, "*.*")].map((host) => `https://${host.replaceAll("*", ANY)}/`);
    return [...new Set(hosts)].filter((url) => URL.canParse(url));
  }
  if (tool === "Read" || tool === "Edit") return pathsOf(specifier ?? "//**");
  if (specifier === undefined) return [ANY];
  if (tool === "Agent" || tool === "Skill") return [specifier.replace(/ \*$/, "").replaceAll("*", ANY)];
  if (tool !== "Bash") return [];
  const { kind, pieces } = parseCommandPattern(specifier);
  if (kind === "prefix") return [`${pieces[0]} ${ANY}`, pieces[0]];
  if (kind === "exact") return [...pieces];
  const one = pieces.join(ANY);
  return [one, pieces.join(`${ANY} ${ANY}`), ...one.endsWith(` ${ANY}`) ? [one.slice(0, -ANY.length - 1)] : []];
}

function pathsOf(specifier: string): string[] {
  const { anchor, line, isException } = parsePathPattern(specifier);
  if (isException || /[?[\\]/.test(line)) return [];
  const pattern = (line.includes("/") ? line.replace(/^\//, "") : `**/${line}`) +
    (/\/\*\*$|\/$/.test(specifier) ? "/*" : "");
  return ["", `${ANY}/${ANY}/`].map((folders) =>
    ANCHORS[anchor] + pattern.replaceAll("**/", folders).replace(/\*+/g, ANY).replaceAll("//", "/")
  );
}
