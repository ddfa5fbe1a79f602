import { applyEdits } from "../../core/base/edit.ts";
import { runRules } from "../../core/lint/run_rules.ts";
import { overlay } from "../../core/source/overlay.ts";

/** A help text that begins with the very text to put in place of the fault. */
const REPLACEMENT = /^(?:write|did you mean) `([^`…]+)`(?:\?|,|;|$| if )/;

/**
 * Follows the advice of each finding on its own, by its fix and by its help text's replacement, and checks again.
 * `faults` has a line for each time that the finding stayed, or that another appeared.
 */
export function followAdvice(source, options, wanted = (_finding) => true) {
  const before = runRules(source, options).rawFindings;
  const attempts = before.filter(wanted).flatMap((finding) =>
    waysToFollow(finding).map((way) => ({ finding, ...way }))
  );
  const faults = attempts.flatMap(({ finding, way, edits }) => {
    const texts = new Map([[finding.file.path, applyEdits(finding.file.text, edits)]]);
    const after = runRules(overlay(source, texts), options).rawFindings;
    const isSame = ({ rule, file, message }) =>
      rule === finding.rule && file.path === finding.file.path && message === finding.message;
    return [
      ...after.filter(isSame).length < before.filter(isSame).length ? [] : ["leaves the finding"],
      ...brought(before, after),
    ].map((fault) => `${finding.rule} in ${finding.file.path}: ${way} (${finding.help}) ${fault}`);
  });
  return { attempts: attempts.length, faults };
}

/** A line for each rule that has more findings after a change, other than about text that was reported before it. */
export function brought(before, all) {
  const marked = ({ file, extent }) => extent && `${file.path} ${file.text.slice(extent.start, extent.end)}`;
  const known = new Set(before.map(marked).filter(Boolean));
  const after = all.filter((finding) =>
    before.some(({ rule }) => rule === finding.rule) || !known.has(marked(finding))
  );
  const amount = (findings, id) => findings.filter(({ rule }) => rule === id).length;
  const grown = after.filter(({ rule }) => amount(after, rule) > amount(before, rule));
  return [...new Map(grown.map(({ rule, message }) => [rule, `brings ${rule}: ${message}`])).values()];
}

function waysToFollow({ file, extent, help, fix }) {
  const ways = fix ? [{ way: "its fix", edits: fix.edits }] : [];
  const literal = REPLACEMENT.exec(help)?.[1];
  if (literal === undefined || !extent) return ways;
  // A fix that writes the same text knows best where it goes.
  const fixed = fix && applyEdits(file.text, fix.edits);
  if ([literal, JSON.stringify(literal).slice(1, -1)].some((text) => fixed?.includes(text))) return ways;
  const text = asTyped(literal, file.text.slice(extent.start, extent.end), file.name.endsWith(".json"));
  return [...ways, { way: "its help", edits: [{ ...extent, text }] }];
}

/** What a reader makes of the marked text: a JSON string keeps its quotes, and a YAML line its key. */
function asTyped(literal, marked, isJson) {
  if (isJson && marked === "{") return `{ ${literal},`;
  if (isJson) return /^["[{]|^(?:true|false|\d+)$/.test(literal) ? literal : JSON.stringify(literal);
  const key = /^[\w-]+: /.exec(marked)?.[0] ?? "";
  return /^[\w-]+: /.test(literal) ? literal : key + literal;
}
