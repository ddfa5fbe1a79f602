import fs from "node:fs";
import path from "node:path";
import { PassThrough } from "node:stream";
import { createConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { serve } from "../../../generator/lsp/server.ts";
import { LspClient, uriOf } from "../../../tools/lsp_client.ts";

export const MANIFEST = ".claude-plugin/plugin.json";
export const agent = (name, lines = "") => `---\nname: ${name}\ndescription: Works.\n${lines}---\nWork.\n`;
export const command = (id) => `---\ndescription: Go.\n---\nUse subagent_type: "${id}".\n`;
export const KIT = { [MANIFEST]: { name: "kit" }, "agents/one.md": agent("one"), "commands/go.md": command("kit:one") };

/** Runs a test against a server in this process, with real streams between them. Files are named from `root`. */
export async function withEditor(root, test, { folders = [root], flags = {}, answers = {}, ...params } = {}) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const server = createConnection(new StreamMessageReader(up), new StreamMessageWriter(down));
  serve(server, flags);
  const client = new LspClient(down, up);
  const at = (name) => /^\w\w+:/.test(name) ? name : path.resolve(root, name);
  const [messages, published] = [[], []];
  client.listen((params) => published.push(params));
  client.connection.onNotification("window/showMessage", ({ message }) => void messages.push(message));
  client.connection.onRequest((method, params) => answers[method]?.(params) ?? null);
  const request = (method, name, more = {}) =>
    client.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(at(name)) }, ...more });
  const editor = {
    client,
    messages,
    published,
    request,
    uri: (name) => uriOf(at(name)),
    write: (name, text, range) => client.write(at(name), text, range),
    open: (name) => client.write(at(name), fs.readFileSync(at(name), "utf8").replace(/^\uFEFF/, "")),
    close: (name) => client.leave(at(name), "didClose"),
    saved: (name) => client.leave(at(name), "didSave"),
    /** The server publishes what is due before it answers a request. */
    settled: () => request("hover", "untitled:none", { position: { line: 0, character: 0 } }),
    async notify(method, params) {
      await client.connection.sendNotification(method, params);
      await editor.settled();
    },
    watched: (...names) =>
      editor.notify("workspace/didChangeWatchedFiles", {
        changes: names.map((name) => ({ uri: editor.uri(name), type: fs.existsSync(at(name)) ? 2 : 3 })),
      }),
    rules: (name) => (client.shown.get(editor.uri(name)) ?? []).map(({ code }) => code),
  };
  try {
    await client.initialize(folders, params);
    await editor.settled();
    await test(editor);
  } finally {
    await client.stop();
    server.dispose();
    client.connection.dispose();
  }
}

export function save(root, name, text) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.writeFileSync(path.join(root, name), text);
}

export const documentOf = (text) => TextDocument.create("", "", 0, text);
export const edited = (text, edits) => TextDocument.applyEdits(documentOf(text), edits);
export const positionOf = (text, part) => documentOf(text).positionAt(text.indexOf(part));
