import bands from "../../templates/page/bands.js" with { type: "text" };
import style from "../../templates/page/page.css" with { type: "text" };
import page from "../../templates/page/page.html" with { type: "text" };
import script from "../../templates/page/page.js" with { type: "text" };
import { printable } from "../base/text.ts";
import type { Matrix } from "../queries/compat/matrix.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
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
  // Rows and findings carry their platforms in words too, so that the page need not know how to say them.
  const shown = JSON.stringify(
    matrix,
    (key, value) =>
      typeof value === "string"
        ? printable(value)
        : key && value?.platforms
        ? { ...value, where: formatWhere(value) }
        : value,
  );
  const parts: Record<string, string> = {
    headline: escape(headline),
    summary: escape([comparison, tally(matrix), ...matrix.notes].filter(Boolean).join(" ")),
    // With no `<` in it, the data cannot end its element.
    data: shown.replaceAll("<", "\\u003c"),
    style,
    script: `${bands}\n${script}`,
  };
  return page.replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name]).trimEnd();
}

function escape(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
