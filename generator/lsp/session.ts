import { setTimeout as delay } from "node:timers/promises";
import { type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver";
import { printable } from "../../core/base/mod.ts";
import type { TargetFlags } from "../command.ts";
import { Diagnostics } from "./diagnostics.ts";
import { Documents } from "./documents.ts";
import { Folders } from "./folders.ts";
import { optionsFrom } from "./settings.ts";
import { whenIdle, whenQuiet } from "./timing.ts";

/** For an editor that is asked for its settings and does not answer. */
const SETTINGS_WAIT_MS = 1000;

/** What one editor has open, and what it has been told. Changes are only noted until {@link update}. */
export class Session {
  readonly documents = new Documents();
  readonly folders = new Folders();
  readonly #diagnostics: Diagnostics;
  readonly #soon = whenQuiet(() => this.#isWaiting || this.update());
  readonly #poll = whenIdle(() => this.diskChanged(), () => this.#reloadMs);
  #edited = new Set<string>();
  #isDiskStale = false;
  #reloadMs = 0;
  #settings = "";
  #settingFaults: readonly string[] = [];
  #told: ReadonlySet<string> = new Set();
  #isWaiting = false;
  #isStopped = false;

  constructor(readonly connection: Connection, readonly flags: TargetFlags) {
    this.#diagnostics = new Diagnostics(this.documents, (params) => connection.sendDiagnostics(params).catch(() => {}));
  }

  configure(settings: Record<string, unknown>): void {
    const stated = JSON.stringify([settings.target, settings.platforms]);
    if (stated === this.#settings) return;
    const { options, faults } = optionsFrom(settings, this.flags);
    this.#settings = stated;
    this.#settingFaults = faults;
    this.folders.configure(options);
  }

  /** Holds the first check back until the settings are there, so that it is not made for another target first. */
  async waitFor(settings: Promise<void>): Promise<void> {
    this.#isWaiting = true;
    await Promise.race([settings, delay(SETTINGS_WAIT_MS, undefined, { ref: false })]).catch(() => {});
    this.#isWaiting = false;
    this.#soon.restart();
  }

  /** A document was opened, changed or closed. */
  edited(uri: string): void {
    const path = this.documents.learn(uri);
    if (path !== undefined) this.#edited.add(path);
    this.#soon.restart();
  }

  /** The disk may have changed. */
  diskChanged(): void {
    this.#isDiskStale = true;
    this.#soon.restart();
  }

  /** Checks what has changed and tells the editor. */
  update(): void {
    this.#soon.cancel();
    if (this.#isStopped) return;
    const edited = this.#edited;
    this.#edited = new Set();
    try {
      for (const path of edited) this.folders.edit(path, this.documents.at(path)?.getText());
      if (this.#isDiskStale) this.#reload();
      const outcomes = this.folders.check().map(({ outcome }) => outcome);
      this.#tellNew(outcomes.flatMap(({ failure }) => failure ?? []), outcomes.flatMap(({ run }) => run?.notes ?? []));
      this.#diagnostics.publish(this.folders.findings(), edited);
    } catch (error) {
      this.#tellNew([`Muster cannot check the open files: ${error}`], []);
    }
    this.#poll.restart();
  }

  show(type: MessageType, message: string): void {
    this.connection.sendNotification(ShowMessageNotification.type, { type, message: printable(message) })
      .catch(() => {});
  }

  stop(): void {
    this.#isStopped = true;
    this.#soon.cancel();
    this.#poll.cancel();
  }

  #reload(): void {
    const start = performance.now();
    this.#isDiskStale = false;
    this.folders.reload();
    this.#reloadMs = performance.now() - start;
  }

  /** Failures are shown and notes are logged, each once for as long as it holds. */
  #tellNew(failures: readonly string[], notes: readonly string[]): void {
    const errors = [...this.#settingFaults, ...failures];
    const isNew = (text: string): boolean => !this.#told.has(text);
    for (const error of errors.filter(isNew)) this.show(MessageType.Error, error);
    for (const note of notes.filter(isNew)) this.connection.console.info(printable(note));
    this.#told = new Set([...errors, ...notes]);
  }
}
