import { deepStrictEqual } from "node:assert";
import { agent, plugin } from "../../../core/lint/rules/_examples.ts";
import { found } from "../../support/findings.ts";

const PATH = ".claude/agents/a.md";
const inProject = (...lines) => ({ [PATH]: agent("a", ...lines) });
const inPlugin = (...lines) => plugin({ "agents/a.md": agent("a", ...lines) });
const bare = (lines, prompt = "Work.") => ({ [PATH]: `---\nname: a\ndescription: D\n${lines}\n---\n${prompt}\n` });
const verdicts = (files, target = "2.1.358", rule = undefined) =>
  found(files, { target, rule }).map((line) => line.split(" ", 2).join(" "));

const ON_ONE_RELEASE = [
  ...["allowed-tools", "allowedTools", "Tools", "allowed_tools"].map((key) => [
    `${key} in place of tools`,
    bare(`${key}: Read`),
    "error field-misspelled",
  ]),
  ["allowed-tools beside tools", inProject("allowed-tools: Read"), "note field-misspelled"],
  ["disallowed-tools", inProject("disallowed-tools: Grep"), "error field-misspelled"],
  ["a slip in a key", inProject("modle: haiku"), "warning field-misspelled"],
  ["keys of the author's own and an odd colour", inProject("tags: [a]", "version: 1", "goals: x", "color: teal")],
  ["a map of tools", inProject("tools:", "  read: true"), "error tools-empty"],
  ["an empty list of tools", inProject("tools: []"), "note tools-empty"],
  ["another product's tools", inProject("tools: codebase, editFiles"), "error tool-unknown"],
  ["a lone tool that may be new", inProject("tools: Teleport"), "warning tool-unknown"],
  ["a tool in the wrong case", inProject("tools: Read, bash"), "error tool-unknown"],
  ["a wrong case in disallowedTools", inProject("disallowedTools: grep"), "error tool-unknown"],
  ["former tools and a server that is not here", inProject("tools: Read, LS, MultiEdit, mcp__github__search")],
  ["ExitPlanMode in plan mode", inProject("tools: Read, ExitPlanMode", "permissionMode: plan")],
  ["a main agent that asks", { ...inProject("tools: AskUserQuestion"), ".claude/settings.json": { agent: "a" } }],
  ["a foreground tool in the background", inProject("tools: CronList", "background: true"), "warning tool-withheld"],
  ["Glob beside Bash", inProject("tools: Glob, Bash")],
  ["Glob beside Bash that the prompt asks for", bare("tools: Glob, Bash", "Use `Glob`."), "note tool-withheld"],
  ["patterns beside the whole tool", inProject("tools: Bash, Bash(git:*)")],
  ["two patterns", inProject("tools: Bash(git add:*), Bash(ls)"), "error tool-pattern-ignored"],
  ["a star in disallowedTools", inProject('disallowedTools: "*"'), "error disallowed-tools-misfire"],
  ["a pattern for a tool that the agent lacks", inProject("disallowedTools: Bash(rm:*)")],
  ["the default mode in a plugin", inPlugin("permissionMode: default"), "note plugin-field-ignored"],
  ["hooks in a plugin", inPlugin("hooks:", "  Stop: []"), "error plugin-field-ignored"],
  ["empty hooks in a plugin", inPlugin("hooks: {}")],
  ...["Haiku", "opus[1m]", "us.anthropic.claude-x-v1:0"].map((id) => [`the model ${id}`, inProject(`model: ${id}`)]),
  ["a model's display name", inProject("model: Claude Sonnet 4"), "warning field-value-unknown"],
  ["zero turns", inProject("maxTurns: 0"), "warning field-value-unknown"],
  ["memory on an agent that edits", inProject("tools: Read, Edit", "memory: user")],
  ["a prompt that forbids delegating", bare("disallowedTools: Write", "Never spawn other agents.")],
  ["Agent in disallowedTools", bare("disallowedTools: Write, Agent")],
  ["Agent listed on purpose", bare("tools: Read, Agent\ndisallowedTools: Write")],
  ["an agent that nothing restricts", bare("model: haiku")],
  ["a read-only agent that can start a writer", bare("disallowedTools: Write, Edit"), "note agent-may-delegate"],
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
  ["a plugin's maxTurns", inPlugin("maxTurns: 3"), "field-unsupported", "2.1.77", "2.1.78"],
  ["a plugin's effort", inPlugin("effort: low"), "field-unsupported", "2.1.77", "2.1.78"],
  ["a full model id", inProject("model: claude-x-1"), "field-unsupported", "2.1.73", "2.1.74"],
  ["a plugin's memory", inPlugin("memory: user"), "field-unsupported", "2.1.58", "2.1.59"],
  ["omitClaudeMd", inProject("omitClaudeMd: true"), "field-unsupported", "2.1.270", "2.1.271"],
  ["effort on Opus", inProject("model: opus", "effort: low"), "field-unsupported", "2.1.218", "2.1.219"],
  ["a project's hooks", inProject("hooks:", "  Stop: []"), "field-needs-consent", "2.1.218", "2.1.217"],
  [
    "a depth limit of 1",
    { ...bare("disallowedTools: Write"), ...depth("1") },
    "agent-may-delegate",
    "2.1.216",
    "2.1.219",
  ],
  [
    "a depth limit of 2",
    { ...bare("disallowedTools: Write"), ...depth(2) },
    "agent-may-delegate",
    "2.1.217",
    "2.1.170",
  ],
  [
    "a depth limit of 0",
    { ...bare("disallowedTools: Write"), ...depth("0") },
    "agent-may-delegate",
    "2.1.219",
    "2.1.218",
  ],
];

for (const [what, files, rule, inside, outside] of BOUNDARIES) {
  Deno.test(`${what} gives ${rule} on ${inside} and not on ${outside}`, () => {
    deepStrictEqual([inside, outside].map((target) => verdicts(files, target, rule).length), [1, 0]);
  });
}

Deno.test("a guard that holds the depth at 1 keeps a plugin's agents from delegating", () => {
  const withGuard = (depth) =>
    plugin({ "agents/a.md": bare("disallowedTools: Write")[PATH], "hooks/guard.json": { depth } });
  deepStrictEqual([1, 2].map((depth) => verdicts(withGuard(depth), "2.1.200", "agent-may-delegate").length), [0, 1]);
});
