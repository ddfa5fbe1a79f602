import { deepStrictEqual, ok } from "node:assert";
import { difference } from "../../core/changes/sync/difference.ts";
import { baselineText } from "../../core/lint/baseline.ts";
import { credentialsIn } from "../../core/syntax/credentials.ts";
import { check, compat } from "../../mod.ts";
import { found, sourceOf } from "../support/findings.ts";

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "q7Lm2Xv9".repeat(4);
const ISSUED = `ghp${"_"}${RANDOM}`;
const RULE = "mcp-credential-committed";

Deno.test("a credential is found by its prefix or by the name before it", () => {
  const rows = [
    [`"GH": "${ISSUED}"`, ISSUED],
    [`"API_KEY": "${RANDOM}"`, RANDOM],
    [`"Authorization": "Bearer ${RANDOM}"`, RANDOM],
    [`"--token",\n        "${RANDOM}"`, RANDOM],
    [`- --token\n    - ${RANDOM}`, RANDOM],
    [`[--token, ${RANDOM}]`, RANDOM],
    [`--api-key=${RANDOM}`, RANDOM],
    [`https://a.example/?apiKey=${RANDOM}&b=c`, RANDOM],
    [`\${NOTES_TOKEN:-${RANDOM}}`, RANDOM],
    ['"DB_PASSWORD": "tr0ub4dor!"', "tr0ub4dor!"],
    ["postgres://app:tr0ub4dor@db.example/x", "tr0ub4dor"],
  ];
  for (const [text, value] of rows) deepStrictEqual(credentialsIn(text), [{ start: text.indexOf(value), value }]);
});

Deno.test("variables, placeholders, paths and names are no credentials", () => {
  const texts = [
    '"API_KEY": "${NOTES_API_KEY_2024}"',
    '"API_KEY": "your-api-key-1234567890abcdef"',
    `"TOKEN": "ghp_${"x".repeat(30)}1"`,
    '"GOOGLE_CREDENTIALS": "keys/service1234account.json"',
    '"PROJECT_KEY": "platform-team-board-2"',
    '"PASSWORD": "DB_PASSWORD"',
    "postgres://app:tr0ub4dor@localhost/x",
    "postgresql://readonly:pass@db.example/x",
  ];
  deepStrictEqual(texts.flatMap(credentialsIn), []);
});

const notes = { url: `https://notes.example/?key=${RANDOM}`, type: ISSUED.padStart(140, " "), env: { A: "${env:A}" } };
const SHARED = {
  ".mcp.json": JSON.stringify({ mcpServers: { notes, db: { command: "db", args: ["--token", RANDOM] } } }),
  "broken/.mcp.json": `{ "mcpServers": { "a": { "env": { "TOKEN": "${RANDOM}", } } } }`,
  ".claude/agents/a.md": `---\nname: a\ndescription: D\nmcpServers: { db: { env: { TOKEN: ${RANDOM} } } }\n---\nWork.`,
  ".claude/settings.json": {
    hooks: { Stop: [{ hooks: [{ type: "command", command: `curl -H "Authorization: Bearer ${RANDOM}" a.example` }] }] },
  },
};

Deno.test("no part of a credential is in a report, a baseline or a matrix", () => {
  const report = check(sourceOf(SHARED), { target: "*" });
  const files = report.findings.filter(({ rule }) => rule === RULE).map(({ file }) => file);
  deepStrictEqual([...new Set(files)], [".claude/agents/a.md", ".mcp.json", "broken/.mcp.json"]);
  for (const text of [JSON.stringify(report), baselineText(report), JSON.stringify(compat(sourceOf(SHARED)))]) {
    ok(text.includes("********") && !/q7Lm|2Xv9/.test(text), /.{0,80}(q7Lm|2Xv9)/.exec(text)?.[0]);
  }
});

Deno.test("a credential in a file that git ignores is not reported", () => {
  const files = { ".mcp.json": SHARED[".mcp.json"], ".gitignore": ".mcp.json\n" };
  deepStrictEqual(found(files, { rule: RULE }), []);
});

Deno.test("a diff of a derived file shows neither the old credential nor the new one", () => {
  const lines = difference(`"TOKEN": "${RANDOM}"\n`, `"TOKEN": "Z${RANDOM}"\n`).slice(1);
  deepStrictEqual(lines, [`-"TOKEN": "${"*".repeat(32)}"`, `+"TOKEN": "${"*".repeat(33)}"`]);
});
