import { deepStrictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { findingLines } from "../../core/render/github.ts";
import { printable } from "../../core/base/text.ts";
import { disk } from "../../generator/disk.ts";
import { check, scaffold, UsageError } from "../../mod.ts";
import { uriOf } from "../../tools/lsp_client.ts";
import { documentOf, save, withEditor } from "../generator/lsp/support.ts";
import { folderWith } from "../support/cli.ts";
import { EXAMPLES, faultyTree, mutated, property } from "./support.ts";

const KIT = scaffold({ name: "kit" }).files;
const SEVERITIES = [, "error", "warning", "note"];

const textsOf = (files) =>
  Object.entries(files).map(([name, file]) => [name, file.text ?? file]).filter(([, text]) => typeof text === "string");

/** A slip that an editor can hold: it hides a byte order mark, and has no NUL, lone CR or half a character. */
const typable = (text) => Buffer.from(text).toString().replace(/^\uFEFF+|\0|\r(?!\n)/g, "");

function history(random) {
  const start = Object.fromEntries(textsOf(random.chance(0.2) ? KIT : faultyTree(random)));
  const texts = { ...start };
  const steps = Array.from({ length: 15 }, () => {
    const name = random.pick(Object.keys(texts));
    return random.weighted([
      [5, () => [["type", name, typable(mutated(texts[name], random))]]],
      [2, () => [["type", name, typable(texts[name])]]],
      [1, () => [["save", name]]],
      [2, () => [["close", name]]],
      [1, () => [["write", name, mutated(texts[name], random).replace(/\0|\r(?!\n)/g, "")]]],
      [1, () => [["remove", random.pick([name, name.split("/")[0]])]]],
      [1, () => [["target", "", random.pick(["", "latest", "2.1.85 || 2.1.240"])]]],
      [3, () => {
        const [verb, folder] = [random.pick(["type", "write"]), random.pick(["", "", "sub/"])];
        return textsOf(random.pick(EXAMPLES)).map(([name, text]) => {
          texts[folder + name] = text;
          return [verb, folder + name, verb === "type" ? typable(text) : text];
        });
      }],
    ])();
  });
  return { start, steps };
}

/** The smallest change from one text to another, as an editor sends it. */
function keystroke(before, after) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  if (/[\r\ud800-\udbff]/.test(before[same - 1] ?? "")) same--;
  const document = documentOf(before);
  return [after.slice(same), { start: document.positionAt(same), end: document.positionAt(before.length) }];
}

const hasMark = (file) => fs.existsSync(file) && fs.readFileSync(file, "utf8").startsWith("\uFEFF");

/** What `check` finds in a copy in which every open file is saved. `undefined` where it stops at muster.yaml. */
function checked(root, open, target) {
  const copy = folderWith();
  fs.cpSync(root, copy, { recursive: true });
  for (const [name, text] of open) save(copy, name, (hasMark(path.join(copy, name)) ? "\uFEFF" : "") + text);
  const source = Object.fromEntries(
    ["stat", "list", "read"].map((key) => [key, (file) => disk[key](file.replace(root, copy))]),
  );
  try {
    return check(source, { dir: root, target: target || undefined }).findings.map((finding) => {
      const { file, line, column, severity, rule } = finding;
      const hidden = line === 1 && column > 1 && disk.stat(path.join(copy, file))?.kind === "file" &&
        hasMark(path.join(copy, file));
      const message = findingLines(finding).map(printable).join("\n");
      return [uriOf(path.join(root, file)), line, column - Number(hidden), severity, rule, message].join(" ");
    });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return error.message.startsWith("nothing to check") ? [] : undefined;
  }
}

property("after any edits through the protocol, the diagnostics are those of a fresh check", 6, history, (input) => {
  const root = folderWith(input.start);
  const open = new Map();
  let target;
  return withEditor(root, async (editor) => {
    const verbs = {
      async type(name, text) {
        await editor.write(name, ...open.has(name) ? keystroke(open.get(name), text) : [text]);
        open.set(name, text);
      },
      save: (name) => open.has(name) && (save(root, name, open.get(name)), editor.saved(name)),
      close: (name) => open.delete(name) && editor.close(name),
      write: (name, text) => (save(root, name, text), editor.watched(name)),
      remove: (name) => (fs.rmSync(path.join(root, name), { recursive: true, force: true }), editor.watched(name)),
      target: (_, query) => editor.notify("workspace/didChangeConfiguration", { settings: { target: target = query } }),
    };
    for (const step of [[], ...input.steps]) {
      for (const [verb, ...rest] of step) await verbs[verb](...rest);
      const shown = [...editor.client.shown].flatMap(([uri, diagnostics]) =>
        diagnostics.map(({ range: { start }, severity, code, message }) =>
          [uri, start.line + 1, start.character + 1, SEVERITIES[severity], code, message].join(" ")
        )
      );
      const expected = checked(root, open, target);
      if (expected) deepStrictEqual(shown.sort(), expected.sort());
      else deepStrictEqual(editor.rules("muster.yaml"), ["spec-invalid"]);
    }
  });
});
