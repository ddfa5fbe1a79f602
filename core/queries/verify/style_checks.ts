import { type OutputStyle, pluginStyleFiles } from "../../model/output_styles/styles.ts";
import type { Session } from "../../model/session/session.ts";
import { findBlock } from "../../syntax/frontmatter_block.ts";
import type { Subject } from "./subject.ts";
import { type Checks, MAIN, requestOf, type Verdict, verdict } from "./trial.ts";

/** No list names a session's styles, so each one costs a session. */
const MOST_STYLES = 4;

/** Selects each output style, and looks for its text in what the model is sent. No two of these can share a session. */
export function styleChecks({ plugin }: Subject, session: Session): Checks[] {
  const files = pluginStyleFiles(plugin);
  if (files.length === 0) return [];
  const { loaded, notLoaded } = session.outputStyles();
  const forced = loaded.find(({ forced }) => forced);
  const tried = forced ? [forced] : loaded.slice(0, MOST_STYLES);
  const untried = forced ? `${forced.id} is forced in its place` : `only ${MOST_STYLES} styles are tested`;
  const others = files.filter(({ file }) => !tried.some((style) => style.file === file)).map(({ file }) => {
    const lost = notLoaded.find((lost) => lost.file === file);
    return verdict("styles", `the output style in ${file.name} applies`, {
      waived: lost?.kind === "too-new" && lost.reason,
      untried: loaded.some((style) => style.file === file) && untried,
      broken: lost?.reason ?? "the whole plugin does not load",
    });
  });
  if (tried.length === 0) return [{ predicted: others, evaluate: () => others }];
  return tried.map((style, index) => selecting(style, index === tried.length - 1 ? others : []));
}

function selecting({ id, file, forced }: OutputStyle, others: readonly Verdict[]): Checks {
  const body = findBlock(file.text ?? "")?.body ?? file.text ?? "";
  // A line with a variable in it reaches the model with the value in its place.
  const [longest = ""] = body.split("\n").map((line) => line.trim()).filter((line) => !line.includes("${"))
    .sort((a, b) => b.length - a.length);
  return {
    predicted: id,
    settings: forced ? {} : { outputStyle: id },
    evaluate(record) {
      const { system, text } = requestOf(record, MAIN)!;
      const own = verdict("styles", `the output style ${id} applies`, {
        untried: longest === "" && "it has no text to look for",
        broken: !`${system}\n${text}`.includes(longest) && "its text did not reach the model",
      });
      return [own, ...others];
    },
  };
}
