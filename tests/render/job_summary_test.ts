import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { marked } from "marked";
import { fitSummary, renderJobSummary } from "../../core/render/job_summary.ts";
import { folderWith, muster } from "../support/cli.ts";

const target = { query: "*", from: "2.1.1", to: "2.1.2" };
const finding = (severity, text) => (
  { rule: "r", severity, file: text, line: 1, column: 1, message: text, help: text, releases: [target] }
);

Deno.test("a job summary has a row for each finding, errors first, and users' text stays text", () => {
  const text = "a|b\n# <img src=x> ![i](https://example.invalid) `c` **d**";
  const findings = [finding("note", text), ...Array(12).fill(finding("error", text))];
  const html = marked.parse(renderJobSummary({ target, findings, notes: [text] }));
  match(html, /12 errors, 1 note on Claude Code/);
  deepStrictEqual(html.match(/(?<=<tr>\n<td>)\w+/g), [...Array(12).fill("error"), "note"]);
  strictEqual(html.match(/<td>/g).length, 13 * 6);
  doesNotMatch(html, /<(img|a|code|h1)\b|<strong>d/);
});

Deno.test("a summary is cut to whole lines within a number of bytes, and says how many it lost", () => {
  const markdown = Array(50).fill("éé😀").join("\n");
  strictEqual(fitSummary(markdown, Buffer.byteLength(markdown)), markdown);
  for (let bytes = 100; bytes < Buffer.byteLength(markdown); bytes++) {
    const cut = fitSummary(markdown, bytes);
    ok(Buffer.byteLength(cut) <= bytes);
    strictEqual(cut.match(/^éé😀$/gm).length + Number(/(\d+) more line/.exec(cut)[1]), 50);
  }
  strictEqual(fitSummary(markdown, 10), "");
});

Deno.test("check adds to the step's summary, and keeps it within GitHub's limit", () => {
  const earlier = "x".repeat(1024 * 1024 - 300);
  const cwd = folderWith({ ".claude-plugin/plugin.json": { name: "my kit" }, summary: earlier });
  const file = path.join(cwd, "summary");
  muster(["check", "--format", "github"], { cwd, env: { GITHUB_STEP_SUMMARY: file } });
  ok(fs.statSync(file).size <= 1024 * 1024);
  match(fs.readFileSync(file, "utf8").slice(earlier.length), /^\n## muster check\n[^]*no room here/);
});
