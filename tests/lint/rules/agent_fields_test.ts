import { deepStrictEqual } from "node:assert";
import { agent, plugin } from "../../../core/lint/rules/_examples.ts";
import { found } from "../../support/findings.ts";

const PATH = ".claude/agents/a.md";
const loose = (...lines) => ({ [PATH]: agent("a", ...lines) });
const packed = (...lines) => plugin({ "agents/a.md": agent("a", ...lines) });
const bare = (lines, prompt = "Work.") => ({ [PATH]: `---\nname: a\ndescription: D\n${lines}\n---\n${prompt}\n` });
const verdicts = (files, target = "2.1.358", rule = undefined) =>
  found(files, { target, rule }).map((line) => line.split(" ", 2).join(" "));

const ON_ONE_RELEASE = [
  ...["allowed-tools", "allowedTools", "Tools", "allowed_tools"].map((key) => [
    `${key} in place of tools`,
    bare(`${key}: Read`),
    "error field-misspelled",
  ]),
  ["allowed-tools beside tools", loose("allowed-tools: Read"), "note field-misspelled"],
  ["disallowed-tools", loose("disallowed-tools: Grep"), "error field-misspelled"],
  ["a slip in a key", loose("modle: haiku"), "warning field-misspelled"],
  ["keys of the author's own and an odd colour", loose("tags: [a]", "version: 1", "goals: x", "color: teal")],
  ["a map of tools", loose("tools:", "  read: true"), "error tools-empty"],
  ["an empty list of tools", loose("tools: []"), "note tools-empty"],
  ["another product's tools", loose("tools: codebase, editFiles"), "error tool-unknown"],
  ["a lone tool that may be new", loose("tools: Teleport"), "warning tool-unknown"],
  ["a tool in the wrong case", loose("tools: Read, bash"), "error tool-unknown"],
  ["a wrong case in disallowedTools", loose("disallowedTools: grep"), "error tool-unknown"],
  ["former tools and a server that is not here", loose("tools: Read, LS, MultiEdit, mcp__github__search")],
  ["ExitPlanMode in plan mode", loose("tools: Read, ExitPlanMode", "permissionMode: plan")],
  ["a main agent that asks", { ...loose("tools: AskUserQuestion"), ".claude/settings.json": { agent: "a" } }],
  ["a foreground tool in the background", loose("tools: CronList", "background: true"), "warning tool-withheld"],
  ["Glob beside Bash", loose("tools: Glob, Bash")],
  ["Glob beside Bash that the prompt asks for", bare("tools: Glob, Bash", "Use `Glob`."), "note tool-withheld"],
  ["patterns beside the whole tool", loose("tools: Bash, Bash(git:*)")],
  ["two patterns", loose("tools: Bash(git add:*), Bash(ls)"), "error tool-pattern-ignored"],
  ["a star in disallowedTools", loose('disallowedTools: "*"'), "error disallowed-tools-misfire"],
  ["a pattern for a tool that the agent lacks", loose("disallowedTools: Bash(rm:*)")],
  ["the default mode in a plugin", packed("permissionMode: default"), "note plugin-field-ignored"],
  ["hooks in a plugin", packed("hooks:", "  Stop: []"), "error plugin-field-ignored"],
  ["empty hooks in a plugin", packed("hooks: {}")],
  ...["Haiku", "opus[1m]", "us.anthropic.claude-x-v1:0"].map((id) => [`the model ${id}`, loose(`model: ${id}`)]),
  ["a model's display name", loose("model: Claude Sonnet 4"), "warning field-value-unknown"],
  ["zero turns", loose("maxTurns: 0"), "warning field-value-unknown"],
  ["memory on an agent that edits", loose("tools: Read, Edit", "memory: user")],
  ["a prompt that forbids delegating", bare("model: haiku", "Never spawn other agents.")],
  ["Agent in disallowedTools", bare("disallowedTools: Agent")],
  ["Agent listed on purpose", bare("tools: Read, Agent"), "note agent-may-delegate"],
];

for (const [what, files, ...expected] of ON_ONE_RELEASE) {
  Deno.test(`check says ${expected[0] ?? "nothing"} about ${what}, with either line end`, () => {
    deepStrictEqual(verdicts(files), expected);
    const crlf = Object.entries(files).map(([path, body]) => [path, body.replaceAll?.("\n", "\r\n") ?? body]);
    deepStrictEqual(verdicts(Object.fromEntries(crlf)), expected);
  });
}

const depth = (value) => ({ ".claude/settings.json": { env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: value } } });

const BOUNDARIES = [
  ["a plugin's maxTurns", packed("maxTurns: 3"), "field-unsupported", "2.1.77", "2.1.78"],
  ["a plugin's effort", packed("effort: low"), "field-unsupported", "2.1.77", "2.1.78"],
  ["a full model id", loose("model: claude-x-1"), "field-unsupported", "2.1.73", "2.1.74"],
  ["omitClaudeMd", loose("omitClaudeMd: true"), "field-unsupported", "2.1.270", "2.1.271"],
  ["effort on Opus", loose("model: opus", "effort: low"), "field-unsupported", "2.1.218", "2.1.219"],
  ["a project's hooks", loose("hooks:", "  Stop: []"), "field-needs-consent", "2.1.218", "2.1.217"],
  ["a depth limit of 1", { ...bare("model: haiku"), ...depth("1") }, "agent-may-delegate", "2.1.216", "2.1.219"],
  ["a depth limit of 2", { ...bare("model: haiku"), ...depth(2) }, "agent-may-delegate", "2.1.217", "2.1.170"],
  ["a depth limit of 0", { ...bare("model: haiku"), ...depth("0") }, "agent-may-delegate", "2.1.219", "2.1.218"],
];

for (const [what, files, rule, inside, outside] of BOUNDARIES) {
  Deno.test(`${what} gives ${rule} on ${inside} and not on ${outside}`, () => {
    deepStrictEqual([inside, outside].map((target) => verdicts(files, target, rule).length), [1, 0]);
  });
}

Deno.test("a guard that holds the depth at 1 keeps a plugin's agents from delegating", () => {
  const withGuard = (depth) => plugin({ "agents/a.md": bare("model: haiku")[PATH], "hooks/guard.json": { depth } });
  deepStrictEqual([1, 2].map((depth) => verdicts(withGuard(depth), "2.1.200", "agent-may-delegate").length), [0, 1]);
});
