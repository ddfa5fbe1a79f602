/// <reference lib="dom" />
// The playground: its state, and what is worked out again when that changes.
import { type Finding, parseTarget, type Platform, PLATFORMS, RELEASES, type Target, UsageError } from "../../mod.ts";
import { byId, element, notify, withCode } from "../../templates/page/dom.js";
import { choice, choices, linkedState } from "../../templates/page/link.js";
import { fileControls, type FileState } from "./file_controls.ts";
import { inPage } from "./files.ts";
import { readFiles, writeFiles } from "./files_link.ts";
import { ask, judge, type Question, statedIn } from "./judge.ts";
import { DEFAULT_PLUGIN, kindOf } from "./kinds.ts";
import { drawAnswers, showJudgement, showMessage } from "./results.ts";
import { SAMPLES } from "./samples.ts";

interface State extends FileState, Question {
  /** This and the platforms are empty until a person chooses. The files then decide, as they do for `check`. */
  readonly target: string;
  readonly platforms: readonly Platform[];
}

const DEFAULT_TARGET = "last 250";
const PAUSE_MS = 150;
const TEXTS = ["target", "call", "mode", "as"] as const;

const input = (id: string): HTMLInputElement => byId(id) as HTMLInputElement;

const link: { readonly state: State; readonly href: string; start(): void; update(change: Partial<State>): void } =
  linkedState(
    {
      target: { initial: "" },
      platforms: choices("platform", PLATFORMS),
      call: { initial: "" },
      mode: choice("permission mode", [...byId("mode")!.querySelectorAll("option")].map(({ value }) => value)),
      as: { initial: "" },
      open: { initial: "" },
      files: {
        initial: [{ path: `${DEFAULT_PLUGIN}agents/reviewer.md`, text: SAMPLES.agent }],
        read: readFiles,
        write: writeFiles,
      },
    },
    show,
    showLack,
  );
const controls = fileControls(link);
let pending: ReturnType<typeof setTimeout> | undefined;

function show(state: State, previous?: State): void {
  for (const id of TEXTS) if (input(id).value !== state[id]) input(id).value = state[id];
  controls.show();
  clearTimeout(pending);
  byId("output")!.ariaBusy = "true";
  if (previous) pending = setTimeout(showResults, PAUSE_MS);
  else showResults();
}

function showLack(reason: string): void {
  byId("lack")!.textContent = reason && `The link does not hold all of this page: ${reason}.`;
  input("share").disabled = reason !== "";
}

function showResults(): void {
  const { state } = link;
  let findings: readonly Finding[] = [];
  byId("answers")!.replaceChildren();
  input("target").ariaInvalid = state.target ? "true" : null;
  attempt(() => {
    const target = targetOf(state);
    input("target").ariaInvalid = null;
    if (state.call.trim()) showAnswers(state, target);
    if (state.files.every(({ text }) => text.trim() === "")) return showMessage("muted", "Paste a file to check it");
    const judgement = judge(state.files, target);
    findings = judgement.findings;
    showJudgement(judgement, state.files, target, controls);
  }, (message) => showMessage("is-error", message));
  controls.mark(findings);
  if (byId("ask")!.contains(document.activeElement)) byId("ask")!.scrollIntoView({ block: "nearest" });
  byId("output")!.ariaBusy = null;
}

/** Also shows what holds where nothing was chosen. */
function targetOf(state: State): Target {
  const stated = statedIn(state.files);
  const platforms = state.platforms.length > 0 ? state.platforms : stated.platforms ?? ["linux"];
  for (const platform of PLATFORMS) input(platform).checked = platforms.includes(platform);
  input("target").placeholder = stated.query ?? DEFAULT_TARGET;
  return parseTarget(state.target.trim() || input("target").placeholder, { platforms });
}

function showAnswers(state: State, target: Target): void {
  const answers = byId("answers")!;
  const pathOf = (file: string | null): string => file?.startsWith("/") ? inPage(file) : file ?? "";
  const hasSpec = state.files.some(({ path }) => kindOf(path).format === "spec");
  const basis = `This is for a session with these files alone${
    hasSpec ? ", after `muster sync` and `muster apply`" : ""
  }.`;
  attempt(
    () =>
      answers.append(
        ...drawAnswers(ask(state.files, target, state), pathOf),
        element("p", "muted", ...withCode(basis)),
      ),
    (message) => answers.append(element("p", "is-error", ...withCode(message))),
  );
}

/** Any failure takes the place of the result, so that an old result never stands beside a new text. */
function attempt(run: () => void, fail: (message: string) => void): void {
  try {
    run();
  } catch (error) {
    if (error instanceof UsageError) return fail(error.message);
    fail(`Muster failed on these files, which is a bug: ${error}`);
    console.error(error);
  }
}

byId("targets")!.append(...["latest", "last 30", "last 250", "*", RELEASES.at(-1)].map((query) => new Option(query)));
for (const id of TEXTS) input(id).addEventListener("input", () => link.update({ [id]: input(id).value }));
byId("platforms")!.addEventListener("change", () => {
  link.update({ platforms: PLATFORMS.filter((platform) => input(platform).checked) });
});
byId("share")!.addEventListener("click", () =>
  navigator.clipboard.writeText(link.href).then(
    () => notify("The link is copied. It holds the text of these files, so whoever gets it can read them."),
    () => notify("The browser did not let the page copy. Copy the link from the address bar."),
  ));
link.start();
