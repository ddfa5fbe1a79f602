import { deepStrictEqual, match, ok, rejects, strictEqual } from "node:assert";
import { applyEdits } from "../../../core/base/edit.ts";
import { exampleOptions } from "../../../core/lint/rule.ts";
import { RULES } from "../../../core/lint/rules/mod.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { Documents } from "../../../generator/lsp/documents.ts";
import { workspaceEditOf } from "../../../generator/lsp/edits.ts";
import { memorySource } from "../../../mod.ts";
import { folderWith } from "../../support/cli.ts";
import { agent, command, documentOf, edited, KIT, MANIFEST, positionOf, withEditor } from "./support.ts";

const ABLE = { workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] } } };
const FIRST_LINE = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
const KEYWORDS = '{ "name": "kit", "keywords": "review" }\r\n';
const OLDER = { target: "2.1.240" };

const actions = (editor, name, only = undefined, range = FIRST_LINE) =>
  editor.request("codeAction", name, { range, context: { diagnostics: [], only } });

Deno.test("a safe fix is preferred, carries its diagnostic, and mends the text that the editor shows", () =>
  withEditor(folderWith({ [MANIFEST]: `\uFEFF${KEYWORDS}` }), async (editor) => {
    const { diagnostics } = await editor.open(MANIFEST);
    const [fix, ...others] = await actions(editor, MANIFEST, ["quickfix"]);
    deepStrictEqual([fix.kind, fix.isPreferred, others], ["quickfix", true, []]);
    deepStrictEqual(fix.diagnostics, diagnostics.filter(({ message }) => message.includes("`keywords`")));
    const mended = '{ "name": "kit", "keywords": ["review"] }\r\n';
    strictEqual(edited(KEYWORDS, fix.edit.changes[editor.uri(MANIFEST)]), mended);
    const [all, ...none] = await actions(editor, MANIFEST, ["source.fixAll"]);
    deepStrictEqual([all.kind, all.edit, none], ["source.fixAll.muster", fix.edit, []]);
  }, { flags: { target: "2.1.325" } }));

Deno.test("switching off in JSON creates muster.yaml, where the editor can create a file", () =>
  withEditor(folderWith({ [MANIFEST]: KEYWORDS }), async (editor) => {
    const { edit } = (await actions(editor, MANIFEST)).find(({ title }) => title.startsWith("Switch off plugin-lost"));
    const [create, { textDocument, edits }] = edit.documentChanges;
    const uri = editor.uri("muster.yaml");
    deepStrictEqual([create, textDocument], [{ kind: "create", uri }, { uri, version: null }]);
    await editor.write("muster.yaml", edited("", edits));
    deepStrictEqual(editor.rules(MANIFEST), []);
  }, { capabilities: ABLE, flags: OLDER }));

Deno.test("a finding about a folder, or about a file past a limit, can be switched off too", async () => {
  for (
    const [name, text, title] of [
      [".claude-plugin/agents/a.md", agent("a"), /^Switch off component-misplaced for .claude-plugin\/agents,/],
      ["hooks/hooks.json", "[".repeat(200), /^Switch off file-unreadable for this file,/],
    ]
  ) {
    await withEditor(folderWith({ [MANIFEST]: { name: "kit" }, [name]: text }), async (editor) => {
      await editor.open(name);
      const [action] = await actions(editor, name);
      match(action.title, title);
      await editor.write("muster.yaml", edited("", action.edit.documentChanges[1].edits));
      deepStrictEqual([...editor.client.shown.values()].flat(), []);
    }, { capabilities: ABLE });
  }
});

Deno.test("completion answers for the text just typed, also in a muster.yaml that is not valid yet", () =>
  withEditor(folderWith({ ...KIT, "muster.yaml": "format: 1\n" }), async ({ write, request }) => {
    for (
      const [name, text, typed, label, expected] of [
        ["agents/new.md", agent("new", "tools: Read, Gre\n"), "Gre", "Grep", "tools: Read, Grep\n"],
        ["muster.yaml", "format: 1\nplatf\n", "platf", "platforms", "\nplatforms:"],
        [".claude/settings.json", '{ "permi" }', "permi", "permissions", '{ "permissions":'],
      ]
    ) {
      const sent = write(name, text);
      const position = documentOf(text).positionAt(text.indexOf(typed) + typed.length);
      const { textEdit, filterText } = (await request("completion", name, { position })).find((it) =>
        it.label === label
      );
      ok(edited(text, [textEdit]).includes(expected), edited(text, [textEdit]));
      ok(filterText.startsWith(documentOf(text).getText({ start: textEdit.range.start, end: position })));
      await sent;
    }
  }, { flags: { target: "2.1.100" } }));

Deno.test("hover, definition and references answer with the editor's positions", () => {
  const root = folderWith({ ...KIT, "agents/one.md": `\uFEFF${agent("one", "model: opus\n")}` });
  return withEditor(root, async ({ request, uri }) => {
    const hover = await request("hover", "agents/one.md", { position: { line: 3, character: 1 } });
    deepStrictEqual([hover.contents.kind, hover.range.start], ["markdown", { line: 3, character: 0 }]);
    match(hover.contents.value, /model/);
    const position = positionOf(command("kit:one"), "kit:one");
    const places = async (method, context = undefined) =>
      (await request(method, "commands/go.md", { position, context })).map(({ uri, range }) => [uri, range.start.line]);
    const [definition, use] = [[uri("agents/one.md"), 1], [uri("commands/go.md"), 3]];
    deepStrictEqual(await places("definition"), [definition]);
    deepStrictEqual(await places("references", { includeDeclaration: false }), [use]);
    deepStrictEqual((await places("references", { includeDeclaration: true })).sort(), [definition, use]);
    strictEqual(await request("hover", "agents/none.md", { position }), null);
  });
});

Deno.test("a rename edits each file at its version, then moves, and a refusal says why", () =>
  withEditor(folderWith({ ...KIT, "agents/one.md": "---\ndescription: Works.\n---\nWork.\n" }), async (editor) => {
    const { open, write, request, uri } = editor;
    await open("commands/go.md");
    const position = positionOf(command("kit:one"), "one");
    const rename = (newName) => request("rename", "commands/go.md", { position, newName });
    strictEqual((await request("prepareRename", "commands/go.md", { position })).placeholder, "one");
    const [{ textDocument, edits }, ...moves] = (await rename("two")).documentChanges;
    deepStrictEqual(textDocument, { uri: uri("commands/go.md"), version: 1 });
    strictEqual(edited(command("kit:one"), edits), command("kit:two"));
    deepStrictEqual(moves, [{ kind: "rename", oldUri: uri("agents/one.md"), newUri: uri("agents/two.md") }]);
    await rejects(rename("two words"), { code: -32803 });
    await write("muster.yaml", "deny: [");
    await rejects(rename("two"), /muster.yaml .* is not valid/);
  }, { capabilities: ABLE, flags: OLDER }));

Deno.test("every rule's fix makes the same text in an editor as --fix does, or is one that no editor can make", () => {
  const refused = RULES.filter((rule) => {
    const { rawFindings } = runRules(memorySource(rule.bad), { target: ">=2.1.85", ...exampleOptions(rule) });
    const { file, fix } = rawFindings.find((finding) => finding.rule === rule.id && finding.fix) ?? {};
    if (!fix) return false;
    const edit = workspaceEditOf({ edits: [{ file, edits: fix.edits }] }, new Documents(), {});
    const shown = (text) => text.replace(/^\uFEFF/, "");
    if (!edit) return true;
    const [before, after] = [file.text, applyEdits(file.text, fix.edits)];
    strictEqual(edited(shown(before), Object.values(edit.changes)[0]), shown(after), rule.id);
    ok(shown(before) !== shown(after), rule.id);
  });
  ok(refused.every(({ bad }) => /\\r|\uFEFF/.test(JSON.stringify(bad))), String(refused.map(({ id }) => id)));
});
