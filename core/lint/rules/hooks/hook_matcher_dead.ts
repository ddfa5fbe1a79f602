import { type Fix, safeFix, unsafeFix } from "../../../base/edit.ts";
import { nearest } from "../../../base/nearest.ts";
import { code, listed } from "../../../base/text.ts";
import { firesFor, readMatcher } from "../../../syntax/matcher.ts";
import { hookToolNameIsAgent } from "../../../tables/gates/hook_input.ts";
import { isToolEvent, matcherSubject } from "../../../tables/hook_events.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { FORMER_TOOLS, KNOWN_TOOLS, RETIRED_TOOLS } from "../../../tables/tools.ts";
import { hooksAt, type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Rule } from "../../rule.ts";
import { hook, json, plugin } from "../_examples.ts";

const TOOLS = "Agent Bash Edit Glob Grep NotebookEdit Read Skill Task WebFetch WebSearch Write".split(" ");
const EVERY_TOOL = [...KNOWN_TOOLS, ...FORMER_TOOLS, ...RETIRED_TOOLS];

interface Mismatch {
  readonly message: string;
  readonly help: string;
  readonly severity?: "warning";
  readonly repair?: { readonly matcher: string; readonly as: typeof safeFix };
}

const withMatchers = (...matchers: string[]): Record<string, string> =>
  plugin({
    "hooks/hooks.json": json({
      hooks: { PreToolUse: matchers.flatMap((m) => hook("PreToolUse", "true", m).PreToolUse) },
    }),
  });

export const hookMatcherDead: Rule<HookSite> = {
  id: "hook-matcher-dead",
  title: "Hook matcher never matches",
  severity: "error",
  summary: "A matcher that never fires for something that it names.",
  why: "A matcher is a list of exact names or a regular expression, and sees only the tool's name, case-sensitively. " +
    "It is not a permission rule or a glob. Commas, and the name `Agent`, work on newer releases only. " +
    "Other events compare it with a few words of their own, such as `startup`. An unknown name is a warning.",
  bad: withMatchers("Bash(git *)", "Edit,Write", "Agent"),
  good: withMatchers("Bash", "Edit|Write", "Agent|Task"),
  subjects: hookSites,
  *check(site, release) {
    for (const { event, path, matcher } of hooksAt(site, release).groups) {
      if (!matcher || !["tool", "agent", "word"].includes(matcherSubject(event)?.kind ?? "")) continue;
      const mismatch = (isToolEvent(event) ? toolMismatch(matcher, release) : undefined) ??
        syntaxMismatch(matcher, release) ??
        (isToolEvent(event) ? noTool(matcher, release) : noWord(event, matcher, release));
      if (!mismatch) continue;
      const { message, help, repair, severity } = mismatch;
      const edit = repair && hooksAt(site, release).rewrite([...path, "matcher"], repair.matcher);
      const fix: Fix | undefined = edit && repair.as(edit);
      yield {
        file: site.file,
        extent: hooksAt(site, release).extent([...path, "matcher"]),
        message,
        help,
        fix,
        severity,
      };
    }
  },
};

/** The names of a matcher that is written as a list, whether or not a release reads it as one. */
function listedNames(text: string): string[] {
  const names = text.split(/[|,]/).map((name) => name.trim()).filter(Boolean);
  return names.every((name) => /^[\w-]+$/.test(name)) ? names : [];
}

function syntaxMismatch(text: string, release: Release): Mismatch | undefined {
  const matcher = readMatcher(text, release);
  if (matcher.kind === "invalid") {
    return {
      message: `This hook never fires: ${code(text)} is not a valid regular expression`,
      help: "write `.*` for any text, and put `\\\\` before a parenthesis or bracket that is meant literally",
    };
  }
  const names = listedNames(text);
  const missed = names.find((name) => firesFor(matcher, name) === false);
  return missed === undefined ? undefined : {
    message: `This hook never fires for ${code(missed)}: commas and spaces do not separate names`,
    help: `write ${code(names.join("|"))}`,
    repair: { matcher: names.join("|"), as: safeFix },
  };
}

function toolMismatch(text: string, release: Release): Mismatch | undefined {
  const matcher = readMatcher(text, release);
  const misses = (tool: string): boolean => firesFor(matcher, tool) === false;
  // `Task(Create|Update)` is a pattern for longer names, not a rule.
  const ruled = [...text.matchAll(/(?:^|[|,] ?)([A-Z]\w*)\((?!\?|[A-Z][A-Za-z|]*\))/g)].map(([, tool]) => tool)
    .find((tool) => TOOLS.includes(tool) && misses(tool));
  if (ruled) {
    return {
      message: `This hook never fires for ${code(ruled)}: a matcher sees the tool's name, not its arguments`,
      help: `match ${code(ruled)}, and test \`tool_input\` in the hook or put the rule in the handler's \`if\``,
    };
  }
  const names = listedNames(text);
  const proper = names.map((name) => TOOLS.find((tool) => tool.toLowerCase() === name.toLowerCase()) ?? name);
  const miscased = proper.find((tool) => !names.includes(tool) && misses(tool));
  if (miscased) {
    return {
      message: `This hook never fires for ${code(miscased)}: matchers are case-sensitive`,
      help: `write ${code(proper.join("|"))}`,
      repair: { matcher: proper.join("|"), as: unsafeFix },
    };
  }
  if (!/\bAgent\b/.test(text) || misses("Agent") || !misses("Task") || release.read(hookToolNameIsAgent)) return;
  const both = names.length > 0 ? [...names, "Task"].join("|") : `${text}|^Task$`;
  return {
    message: "This hook never fires for the Agent tool, which is still named `Task`",
    help: `write ${code(both)}`,
    repair: { matcher: both, as: safeFix },
  };
}

function noTool(text: string, release: Release): Mismatch | undefined {
  const matcher = readMatcher(text, release);
  const names = listedNames(text);
  const server = names.find((name) => /^mcp__(?:(?!__).)+(?:__)?$/.test(name));
  if (server && matcher.kind === "names") {
    const repaired = names.map((name) => name === server ? `${name.replace(/__$/, "")}__.*` : name).join("|");
    return {
      message: `This hook never fires for the tools of ${
        code(server)
      }: the matcher is compared with a tool's whole name`,
      help: `write ${code(repaired)}`,
      repair: names.length === 1 ? { matcher: repaired, as: unsafeFix } : undefined,
    };
  }
  const help = "match the tool's name, such as `Edit|Write`, and test `tool_input` in the hook";
  if (/==|&&| matches /.test(text)) {
    const effect = firesFor(matcher, "") ? "fires for every tool" : "never fires";
    return {
      message: `This hook ${effect}: a matcher is a regular expression for the tool's name, not a condition`,
      help,
      severity: "warning",
    };
  }
  if (/mcp|__/.test(text) || EVERY_TOOL.some((tool) => firesFor(matcher, tool) !== false)) return undefined;
  // A pattern of name characters alone may be meant for the end of an MCP tool's name.
  if (names.length === 0 && !/[:/ ]|\\\./.test(text.replaceAll("(?:", "("))) return undefined;
  const meant = names.length === 1 ? nearest(names[0], KNOWN_TOOLS) : undefined;
  return {
    message: `This hook may never fire: ${code(text)} matches the name of no known tool`,
    help: meant ? `write ${code(meant)}` : help,
    severity: "warning",
  };
}

function noWord(event: string, text: string, release: Release): Mismatch | undefined {
  const subject = matcherSubject(event);
  const matcher = readMatcher(text, release);
  if (subject?.kind !== "word" || subject.words.some((word) => firesFor(matcher, word) !== false)) return undefined;
  return {
    message: `This hook may never fire: ${event} compares its matcher with ${subject.what}, which is not known to be ${
      code(text)
    }`,
    help: `remove the matcher, or use ${listed(subject.words.map(code), "or")}`,
    severity: "warning",
  };
}
