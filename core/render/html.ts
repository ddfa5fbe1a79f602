import bands from "../../templates/page/bands.js" with { type: "text" };
import details from "../../templates/page/details.js" with { type: "text" };
import dom from "../../templates/page/dom.js" with { type: "text" };
import findings from "../../templates/page/findings.js" with { type: "text" };
import link from "../../templates/page/link.js" with { type: "text" };
import list from "../../templates/page/list.js" with { type: "text" };
import rows from "../../templates/page/rows.js" with { type: "text" };
import shared from "../../templates/page/shared.css" with { type: "text" };
import style from "../../templates/page/page.css" with { type: "text" };
import page from "../../templates/page/page.html" with { type: "text" };
import script from "../../templates/page/page.js" with { type: "text" };
import { printable } from "../base/text.ts";
import type { Matrix } from "../queries/compat/matrix.ts";
import { outside } from "../queries/compat/ranges.ts";
import { withoutGitBash } from "../tables/releases/by_platform.ts";
import { formatWhere, holdsOn, machinesOf, whereOf } from "../tables/releases/platforms.ts";
import { answer } from "./compat_answer.ts";
import { tally } from "./matrix_summary.ts";

/**
 * A matrix as one page that needs no other file and makes no request.
 *
 * ```ts
 * import { match } from "node:assert";
 * import { compat, memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit" }' });
 * match(renderCompatHtml(compat(source, { target: "2.1.300" })), /<h1>Works on 2\.1\.300\.<\/h1>/);
 * ```
 */
export function renderCompatHtml(matrix: Matrix): string {
  const [headline, comparison] = answer(matrix);
  const all = outside(matrix.releases, []);
  const machines = (matrix.platforms ? machinesOf(matrix.platforms) : []).map((id) => (
    { id, name: formatWhere(whereOf([id])), starts: id === "windows-powershell" ? withoutGitBash(all) : all }
  ));
  // Rows and findings carry their platforms in words and as machines, so that the page need not work out either.
  const shown = JSON.stringify(
    { ...matrix, machines },
    (key, value) =>
      typeof value === "string"
        ? printable(value)
        : key && value?.platforms
        ? { ...value, where: formatWhere(value), on: machines.map(({ id }) => id).filter((id) => holdsOn(value, id)) }
        : value,
  );
  const parts: Record<string, string> = {
    headline: escape(headline),
    summary: escape([tally(matrix), comparison, ...matrix.notes].filter(Boolean).join(" ")),
    // With no `<` in it, the data cannot end its element.
    data: shown.replaceAll("<", "\\u003c"),
    style: shared + style,
    // The page is one file, so its modules become one.
    script: [dom, link, bands, findings, rows, details, list, script].join("\n").replace(/^import .*\n|^export /gm, ""),
  };
  return page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name]).trimEnd();
}

function escape(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
