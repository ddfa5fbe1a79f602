import { deepStrictEqual, notDeepStrictEqual, ok, strictEqual } from "node:assert";
import { check, memorySource, toSarif } from "../../mod.ts";

const checked = (files) => check(memorySource(files), { target: "*" });
const results = (report, options) => toSarif(report, options).runs[0].results;
const prints = (...args) =>
  results(...args).map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);

Deno.test("a region ends where the fault does, past the excerpt and on a later line", () => {
  for (const value of [`"${"x".repeat(300)}"`, '[\r\n    "é😀"\r\n  ]']) {
    const text = `{\r\n  "name": "kit",\r\n  "author": ${value}\r\n}`;
    const lost = results(checked({ ".claude-plugin/plugin.json": text })).find(({ ruleId }) =>
      ruleId === "plugin-lost"
    );
    const { startLine, startColumn, endLine, endColumn } = lost.locations[0].physicalLocation.region;
    const offset = (line, column) => text.split(/(?<=\n)/).slice(0, line - 1).join("").length + column - 1;
    strictEqual(text.slice(offset(startLine, startColumn), offset(endLine, endColumn)), value);
  }
});

Deno.test("fingerprints survive moved lines and new wording, and tell twins and folders apart", () => {
  const group = { matcher: "bash", hooks: [{ type: "command", command: "true" }] };
  const settings = { hooks: { PreToolUse: [group], PostToolUse: [group] } };
  const [report, moved] = [
    JSON.stringify(settings, null, 2),
    `\n\n${JSON.stringify({ env: {}, ...settings }, null, 4)}`,
  ]
    .map((text) => checked({ ".claude/settings.json": text }));
  const before = prints(report);
  ok(before.some((print) => print.endsWith(":2")), "the settings have twin findings");
  strictEqual(new Set(before).size, before.length);
  const findings = moved.findings.map((finding) => ({ ...finding, message: "Reworded", help: "Reworded" }));
  deepStrictEqual(prints({ ...moved, findings }), before);
  notDeepStrictEqual(prints(report, { prefix: "other" }), before);
});

Deno.test("a fingerprint does not depend on a credential", () => {
  const [one, other] = ["a1B2c3", "Z9y8X7"].map((part) => {
    const env = { GITHUB_TOKEN: `ghp_${part.repeat(6)}` };
    return checked({ ".mcp.json": JSON.stringify({ mcpServers: { git: { command: "git-mcp", env } } }) });
  });
  ok(one.findings.some(({ excerpt }) => excerpt?.text.slice(excerpt.start, excerpt.end).includes("***")));
  deepStrictEqual(prints(one), prints(other));
});
