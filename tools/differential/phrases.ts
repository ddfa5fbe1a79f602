// What people put in agent files, before any quoting or layout.

/** Stands for a number that is unique in a run, by which an agent is traced to its file. */
export const SLOT = "§";

export const PLAIN_NAMES: readonly string[] = ["code-reviewer-§", "tester§", "§-planner", "db_admin_§"];

// deno-fmt-ignore
export const ODD_NAMES: readonly string[] = [
  "Code Reviewer §", "API§", "réviseur-§", "レビュー担当§", "🔍 scout §", "team:review-§", "team: review §", "担当：§",
  "team/review-§", "v1.§", "-draft-§", "_base§", ".hidden§", "@acme/§", "c#-§", "qa§ #2", "qa§ (beta)", "[wip] §",
  "[a§, b]", "{{name§}}", "<name§>", "R&D §", "§'s helper", "*star§", "§", "0§", "§.0", "§.1.0", "§e2", "0x§", "§_000",
  "+§", "§-01-15", "true", "no", "null", "~", " padded§ ", `${"very-".repeat(52)}long§`,
];

// deno-fmt-ignore
export const PLAIN_PHRASES: readonly string[] = [
  "Reviews code for bugs.", "Use PROACTIVELY after each change", "Plans, builds and tests features", "Writes docs",
  "Vérifie la qualité du code déjà écrit", "Prüft Änderungen gründlich", "コードをレビューします。", "用途：テストの作成",
];

// deno-fmt-ignore
export const ODD_PHRASES: readonly string[] = [
  "Use when: asked", "Examples:", "Triggers: review, audit", "À utiliser : toujours", "用途: 調査", "See https://example.com/a#b",
  "Runs at 10:30", "std::vector expert", "Fixes issue #12", "C# and F# expert", "# Role", "It's the team's helper",
  'Say "review" to start', '"Quoted" first', "'Tis quick", 'ends with "this"', "“Smart” ‘quotes’", "`npm test` runner",
  "Runs `deno fmt`", "**Bold** claim", "Globs like *.ts", "[WIP]", "[docs](https://example.com)", "Takes [a, b]", "{json}",
  "Fills {{name}} in", "${HOME} aware", "R&D", "& more", "Stop!", "!important", "a | b", "| table |", "a -> b", "> note", "<b>x</b>",
  "100% sure", "%age", "@mention me", "mail a@example.com", "- item", "a - b", "-- flag", "one --- two", "wait...", "...", "Why?", "? help",
  "C:\\Users\\dev", "matches \\d+\\.ts", "one\\ntwo", "ends in \\", "tab\there", "two  spaces", "no\u00a0break", "全角\u3000空白", "\u3000字下げ",
  "zero\u200bwidth", "🚀 Ships fast ✅", "em — dash", "a, b, c", "(optional)", "= equal", "~ about",
];

/** Whole values that YAML may take for something other than text. */
// deno-fmt-ignore
export const SCALARS: readonly string[] = [
  "", "42", "0", "1.0", "007", "1e3", "true", "false", "True", "yes", "No", "off", "null", "~", "2025-01-15", "12:30", ".inf", "-", "TODO",
  "[]", "{}", "[TODO]", "[a, b]", "{a: b}", "<description>", " ",
];

export const EXAMPLE_LINES: readonly string[] = [
  "<example>",
  "Context: The user wrote a function.",
  'user: "Please check it"',
  'assistant: "I\'ll use the reviewer agent"',
  "<commentary>",
  "Code was written, so review it.",
  "</commentary>",
  "</example>",
];

// deno-fmt-ignore
export const TOOLS: readonly string[] = [
  "Read", "Grep", "Glob", "Bash", "Read", "Grep", "Edit", "Write", "WebFetch", "Task", "read", "mcp__github__get_issue", "mcp__db__*",
  "Bash(git add:*)", "Bash(npm run test, npm run lint)", "Bash(git *)", "Read(./src/**)", "WebFetch(domain:example.com)",
  "Task(a, b)", "Web Search", "*", "all",
];

/** None is in `TOOLS`, so that denying one leaves the listed tools as they are. */
export const DENIED_TOOLS: readonly string[] = ["NotebookEdit", "TodoWrite", "WebSearch", "Skill(deploy:*)"];

/** Other fields, as lines. Those that start with a space are indented one step for each. */
// deno-fmt-ignore
export const OTHER_FIELDS: readonly (readonly string[])[] = [
  ["model: sonnet"], ["model: inherit"], ["model: opus # costly"], ['model: "haiku"'], ["model: sonnet[1m]"], ["model:"], ["model: 4.5"],
  ["color: blue"], ["color: #ff8800"], ['color: "#ff8800"'], ["version: 1.0.0"], ["created: 2025-01-15"], ["maxTurns: 10"],
  ["permissionMode: plan"], ["author: @someone"], ["author: A. Person <a@example.com>"], ["tags: [review, qa]"], ["tags: [review, qa"],
  ["tags:", " - review", " - qa"], ["skills: lint, test"], ["skills:", "- lint"], ["argument-hint: [file] [focus]"], ["globs: **/*.ts"],
  ["note: see: the wiki"], ["step1: first: read"], ["last updated: today"], ["説明: レビュー"], ["allowed-tools: Read, Grep"],
  ["metadata:", " owner: platform", " level: 2"], ["metadata:", " note: a: b"], ["metadata: {owner: platform, level: 2}"],
  ["examples:", " - user: check it", "   assistant: done"], ["prompt: |", " Be brief.", "", " # Rules"],
  ["when-to-use: After edits"], ["when_to_use: Before a merge"], ["Name: Other"], ["Description: Other"], ["hooks:"],
  ["hooks:", " Stop:", "  - hooks:", "    - type: command", '     command: "true"'],
  ["hooks:", " pre: |", "  echo start"], ["hooks: none"],
];

export const COMMENTS: readonly string[] = [
  "# note",
  "# tools: Bash",
  "#todo",
  "# 説明",
  "# it's: odd",
  "# --- part ---",
];

export const BODIES: readonly string[] = ["You are a reviewer.", "\n# Role\n\nReview.\n\n---\n\nnote: more", ""];
