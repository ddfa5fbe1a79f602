// The tabs and the editor: adding, renaming and removing files, and placing what is pasted.
import { button, byId, element, isNarrow, notify } from "../../templates/page/dom.js";
import { findingsText, verdictClass } from "../../templates/page/findings.js";
import type { Finding } from "../../mod.ts";
import { createEditor } from "./editor.ts";
import { MOST_FILES, type PastedFile, pathFault } from "./files.ts";
import { type Format, type Kind, kindOf, KINDS, OTHER, pathFor } from "./kinds.ts";
import { formatsOf, likelyKind, rivalKinds } from "./recognise.ts";
import { SAMPLES } from "./samples.ts";

/** The part of the page's state that these controls change. */
export interface FileState {
  readonly files: readonly PastedFile[];
  /** The path of the file in the editor. Any other text stands for the first file. */
  readonly open: string;
}

export interface FileControls {
  /** The file in the editor. */
  current(): PastedFile;
  show(): void;
  mark(findings: readonly Finding[]): void;
  goTo(finding: Finding): void;
  /** A button that has a file read as the likeliest kind of some format. */
  offer(path: string, format: Format): HTMLElement;
}

const SCOPES = { project: "Project", plugin: "Plugin", user: "User", managed: "Managed", any: "Other" };

export function fileControls(
  link: { readonly state: FileState; update(change: Partial<FileState>): void },
): FileControls {
  const [kind, path, crlf, chooser] = ["kind", "path", "crlf", "chooser"].map((id) => byId(id) as HTMLInputElement);
  const current = (): PastedFile =>
    link.state.files.find(({ path }) => path === link.state.open) ?? link.state.files[0];
  const othersThan = (file?: PastedFile): string[] =>
    link.state.files.filter((other) => other !== file).map(({ path }) => path);
  let marked: readonly Finding[] = [];

  function change(file: PastedFile, changes: Partial<PastedFile>): void {
    const files = link.state.files.map((other) => other === file ? { ...file, ...changes } : other);
    link.update({ files, open: changes.path ?? file.path });
  }

  /** Whether the file could take the path. If not, the page says why. */
  function move(file: PastedFile, path: string, changes: Partial<PastedFile> = { isChosen: true }): boolean {
    const fault = pathFault(path, othersThan(file));
    notify(...fault ? [`The file stays ${file.path}: ${fault}.`] : []);
    change(file, fault ? {} : { ...changes, path });
    return !fault;
  }

  function offerKind(path: string, kind: Kind, label: string): HTMLElement {
    return button("control", () => {
      const file = link.state.files.find((file) => file.path === path);
      if (file) move(file, pathFor(kind, file.text, othersThan(file)));
      editor.focus();
    }, label);
  }

  /** A pasted text goes where its format belongs, unless it can be what a person said that it is. */
  function place(file: PastedFile): void {
    const [before, formats, others] = [kindOf(file.path), formatsOf(file.text), othersThan(file)];
    if (file.isChosen && (before === OTHER || formats.includes(before.format))) return;
    const kind = formats[0] === before.format && others.length > 0 ? before : likelyKind(formats[0], file.text, others);
    if (!move(file, pathFor(kind, file.text, others), { isChosen: false })) return;
    const rivals = file.isChosen ? [before] : rivalKinds(kind, file.text, others);
    const offers = rivals.flatMap((rival) => [" ", offerKind(current().path, rival, rival.label)]);
    if (offers.length > 0) notify(`Read as ${kind.label}. Or read it as:`, ...offers);
  }

  /** A notice is about the file that was open. */
  function open(path: string): void {
    if (path !== current().path) notify();
    link.update({ open: path });
  }

  function add(file: PastedFile): boolean {
    const { files } = link.state;
    const fault = files.length >= MOST_FILES
      ? `the page takes ${MOST_FILES} files`
      : pathFault(file.path, othersThan());
    if (fault) notify(`${file.path} was not added: ${fault}.`);
    else link.update({ files: [...files, file], open: file.path });
    return !fault;
  }

  /** A browser gives only a file's name, which settles its kind when it is one such as `plugin.json`. */
  async function addFromDisk(chosen: File): Promise<void> {
    const saved = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await chosen.arrayBuffer());
    const text = saved.replace(/\r\n?/g, "\n");
    const [first, ...rest] = link.state.files;
    const others = rest.length === 0 && isUntouched(first) ? [] : othersThan();
    const named = KINDS.filter(({ place }) => place.split("/").at(-1) === chosen.name);
    const likely = likelyKind(named[0]?.format ?? formatsOf(text)[0], text, others);
    const kind = named.length === 0 || named.includes(likely) ? likely : named[0];
    const path = pathFor({ ...kind, place: kind.place.replace(/NAME\.\w+$/, () => chosen.name) }, text, others);
    const file = { path, text, crlf: saved.includes("\r\n") };
    if (others.length > 0 || pathFault(path, [])) add(file);
    else link.update({ files: [file], open: path });
  }

  function remove(): void {
    const [file, { files }] = [current(), link.state];
    const rest = files.filter((other) => other !== file);
    link.update({ files: rest.length > 0 ? rest : [blank([])], open: "" });
    notify(`Removed ${file.path}. `, button("control", () => add(file) && notify(), "Put it back"));
  }

  function drawTabs(): void {
    const tabs = byId("tabs")!;
    const hadFocus = tabs.contains(document.activeElement);
    tabs.replaceChildren(...link.state.files.map((file) => {
      const own = marked.filter((finding) => finding.file === file.path);
      const badge = own.length > 0 && element("b", verdictClass(own), ` ${own.length}`);
      const tab = button("tab", () => open(file.path), shortName(file.path, othersThan(file)), badge);
      return Object.assign(tab, {
        title: [file.path, findingsText(own)].filter(Boolean).join(": "),
        ariaCurrent: file === current() ? "true" : null,
      });
    }));
    if (hadFocus) tabs.querySelector<HTMLElement>("[aria-current]")!.focus();
  }

  const editor = createEditor(byId("editor")!, (text, isPasted) => {
    change(current(), { text });
    // The editor takes no change while it is telling of one.
    if (isPasted) queueMicrotask(() => place(current()));
  });

  kind.append(
    ...Object.entries(SCOPES).map(([scope, label]) => {
      const options = KINDS.flatMap((kind, index) =>
        kind.scope === scope ? [new Option(kind.label, String(index))] : []
      );
      return Object.assign(element("optgroup", "", ...options), { label });
    }),
  );
  kind.addEventListener("change", () => {
    const [file, chosen] = [current(), KINDS[Number(kind.value)]];
    // What a person pasted stays.
    const text = isUntouched(file) ? SAMPLES[chosen.format] : file.text;
    move(file, pathFor(chosen, text, othersThan(file)), { text, isChosen: true });
  });
  path.addEventListener("change", () => move(current(), path.value.trim().replaceAll("\\", "/").replace(/^\.\//, "")));
  crlf.addEventListener("change", () => change(current(), { crlf: crlf.checked }));
  byId("add")!.addEventListener("click", () => add(blank(othersThan())) && editor.focus());
  byId("remove")!.addEventListener("click", remove);
  byId("choose")!.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    for (const file of [...chooser.files!]) await addFromDisk(file);
    chooser.value = "";
  });
  // A phone's keyboard leaves room for little more than the editor and the first finding.
  byId("editor")!.addEventListener("input", () => isNarrow() && byId("editor")!.scrollIntoView());
  addEventListener(
    "resize",
    () => isNarrow() && byId("editor")!.contains(document.activeElement) && byId("editor")!.scrollIntoView(),
  );

  return {
    current,
    show() {
      const file = current();
      kind.value = String(KINDS.indexOf(kindOf(file.path)));
      path.value = file.path;
      crlf.checked = file.crlf ?? false;
      editor.show(file);
      drawTabs();
    },
    mark(findings) {
      marked = findings;
      editor.mark(findings.filter(({ file }) => file === current().path));
      drawTabs();
    },
    goTo(finding) {
      if (!othersThan().includes(finding.file)) return;
      open(finding.file);
      editor.goTo(finding);
    },
    offer(path, format) {
      const file = link.state.files.find((file) => file.path === path)!;
      const kind = likelyKind(format, file.text, othersThan(file));
      return offerKind(path, kind, `Read it as ${kind.label}`);
    },
  };
}

function blank(others: readonly string[]): PastedFile {
  return { path: pathFor(OTHER, "", others), text: "" };
}

function isUntouched({ text }: PastedFile): boolean {
  return text.trim() === "" || Object.values(SAMPLES).includes(text);
}

/** The shortest end of a path that no other path has. */
function shortName(path: string, others: readonly string[]): string {
  const parts = path.split("/");
  const ends = parts.map((_, index) => parts.slice(-1 - index).join("/"));
  return ends.find((end) => !others.some((other) => `/${other}`.endsWith(`/${end}`))) ?? path;
}
