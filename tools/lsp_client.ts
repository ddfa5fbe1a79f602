// A client of the language server, for its tests and its benchmark.
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  type MessageConnection,
  type PublishDiagnosticsParams,
  type Range,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";

/** Talks to a server, and keeps what it is told. Files are named by their absolute paths. */
export class LspClient {
  readonly connection: MessageConnection;
  /** The latest diagnostics of each URI. */
  readonly shown = new Map<string, PublishDiagnosticsParams["diagnostics"]>();
  readonly #versions = new Map<string, number>();
  readonly #listeners = new Set<(params: PublishDiagnosticsParams) => void>();

  constructor(input: Readable, output: Writable) {
    this.connection = createMessageConnection(new StreamMessageReader(input), new StreamMessageWriter(output));
    this.connection.onNotification("textDocument/publishDiagnostics", (params: PublishDiagnosticsParams) => {
      this.shown.set(params.uri, params.diagnostics);
      for (const listener of this.#listeners) listener(params);
    });
    this.connection.listen();
  }

  async initialize(folders: readonly string[], params: object = {}): Promise<unknown> {
    const workspaceFolders = folders.map((name) => ({ name, uri: uriOf(name) }));
    const defaults = { processId: null, rootUri: null, capabilities: {}, workspaceFolders };
    const result = await this.connection.sendRequest("initialize", { ...defaults, ...params });
    await this.connection.sendNotification("initialized", {});
    return result;
  }

  /** Calls a function for each publication, until the returned function is called. */
  listen(listener: (params: PublishDiagnosticsParams) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The next publication that passes a test. */
  next(test: (params: PublishDiagnosticsParams) => boolean): Promise<PublishDiagnosticsParams> {
    return new Promise((resolve) => {
      const stop = this.listen((params) => {
        if (!test(params)) return;
        stop();
        resolve(params);
      });
    });
  }

  /** Opens a document or changes it, and waits for its diagnostics. Without a range, the text replaces all. */
  write(file: string, text: string, range?: Range): Promise<PublishDiagnosticsParams> {
    const uri = uriOf(file);
    const version = (this.#versions.get(uri) ?? 0) + 1;
    this.#versions.set(uri, version);
    const answer = this.next((params) => params.uri === uri && (params.version ?? 0) >= version);
    const [method, params] = version === 1
      ? ["didOpen", { textDocument: { uri, version, languageId: "plaintext", text } }]
      : ["didChange", { textDocument: { uri, version }, contentChanges: [{ text, range }] }];
    this.connection.sendNotification(`textDocument/${method}`, params);
    return answer;
  }

  /** Says that an open document was saved or closed, and waits for its diagnostics. */
  leave(file: string, method: "didSave" | "didClose"): Promise<PublishDiagnosticsParams> {
    const uri = uriOf(file);
    if (method === "didClose") this.#versions.delete(uri);
    const answer = this.next((params) => params.uri === uri);
    this.connection.sendNotification(`textDocument/${method}`, { textDocument: { uri } });
    return answer;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest("shutdown");
  }
}

/** The URI of a path. One that is a URI already stays as it is spelt. */
export function uriOf(file: string): string {
  return /^\w\w+:/.test(file) ? file : pathToFileURL(file).href;
}
