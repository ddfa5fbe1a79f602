import { deepStrictEqual, match, strictEqual, throws } from "node:assert";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { check, memorySource, parseSpec, scaffold } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

const SPEC = scaffold({ name: "kit", owner: "Équipe 基盤" }).files["muster.yaml"];

/** What reading these bytes as UTF-8 gives. */
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le").toString();
const bigEndian = (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16().toString();

Deno.test("muster.yaml reads the same in every ordinary form", () => {
  for (const text of [`\uFEFF${SPEC}`, SPEC.replaceAll("\n", "\r\n"), SPEC.replaceAll("\n", "\r"), SPEC.trimEnd()]) {
    deepStrictEqual(parseSpec(text), parseSpec(SPEC));
  }
});

Deno.test("muster.yaml in any other form is refused with the cause and its line", () => {
  for (
    const [text, message] of [
      [utf16(SPEC), /:1: it is UTF-16/],
      [bigEndian(SPEC), /:1: it is UTF-16/],
      [Buffer.from("# é\nname: kit\ndescription: Équipe", "latin1").toString(), /:3: this line is not UTF-8/],
      ["name: kit\nversion:\u00a01.0.0\nformat: 1", /:2: a no-break or wide space/],
      ["name: kit\nlimits:\n\tdepth: 1", /:3: Tabs are not allowed/],
    ]
  ) throws(() => parseSpec(text), message);
});

Deno.test("a file of Claude Code's in UTF-16 is reported as what releases do with it", () => {
  const agent = "---\nname: a\ndescription: D\ntools: Read\n---\n";
  const plugin = { ".claude-plugin/plugin.json": '{ "name": "kit" }' };
  for (
    const [files, expected] of [
      [{ ".claude/settings.json": utf16("{}") }, "warning file-unreadable"],
      [{ ".claude/settings.json": bigEndian("{}") }, "error settings-voided"],
      [{ ".claude/agents/a.md": utf16(agent) }, "error agent-skipped"],
      [{ "CLAUDE.md": utf16("Be brief.") }, "warning file-unreadable"],
      [{ ".claude-plugin/plugin.json": utf16('{ "name": "kit" }') }, "error plugin-lost"],
      [{ ...plugin, "hooks/hooks.json": utf16('{ "hooks": {} }') }, "error hooks-lost"],
      [{ ...plugin, "agents/a.md": utf16(agent) }, "error agent-hollowed"],
    ]
  ) {
    const [finding] = check(memorySource(files)).findings.filter(({ severity }) => severity !== "note");
    deepStrictEqual([`${finding.severity} ${finding.rule}`, finding.help], [expected, "save the file as UTF-8"]);
    match(finding.message, /UTF-16/);
  }
  const old = check(memorySource({ ".claude/settings.json": utf16("{}") }), { target: "2.0.30" }).findings;
  deepStrictEqual(old.map(({ rule }) => rule), ["file-unreadable", "settings-voided"]);
});

Deno.test("accents, Japanese and spaces in paths and names pass through init, sync and check", () => {
  const dir = path.join(folderWith(), "mes équipes", "プラグイン");
  strictEqual(muster(["init", dir, "--yes", "--name", "kit", "--deny", "Agent(kit:審査 é:*)"]).code, 0);
  fs.mkdirSync(path.join(dir, "agents/審査 é"));
  fs.writeFileSync(path.join(dir, "agents/審査 é/担当.md"), "---\r\ndescription: 確認します\r\ntools: Read\r\n---");
  strictEqual(muster(["sync", dir]).code, 0);
  match(fs.readFileSync(path.join(dir, "settings/project.json"), "utf8"), /"Agent\(kit:審査 é:担当\)"/);
  strictEqual(muster(["check", dir, "--strict"]).code, 0);
});
