import { formatOccurrence } from "../tables/releases/by_platform.ts";
import { literal } from "./markdown_text.ts";
import { clip } from "../base/text.ts";
import type { Matrix } from "../queries/compat/matrix.ts";
import { answer, type CompatScopeOptions, listedPart } from "./compat_answer.ts";
import { differenceText, differingGroups, LEGEND, remainder, strip, tally } from "./matrix_summary.ts";

const STRIP_LENGTH = 24;
const TEXT_LENGTH = 300;

/**
 * A matrix as GitHub-flavoured Markdown: the answer, then a table for each plugin or project that differs.
 *
 * ```ts
 * import { match } from "node:assert";
 * import { compat, memorySource } from "../../mod.ts";
 *
 * const source = memorySource({ ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Platform team" }' });
 * match(renderCompatMarkdown(compat(source)), /^\| plugin kit \|/m);
 * ```
 */
export function renderCompatMarkdown(matrix: Matrix, options: CompatScopeOptions = {}): string {
  const { part, hidden } = listedPart(matrix, options);
  const [headline, comparison = ""] = answer(matrix);
  const { releases } = part;
  const tables = differingGroups(part).map(({ group, sets }) =>
    [
      `### ${literal(group.name)}`,
      "",
      `| item | ${releases[0]} → ${releases[releases.length - 1]} | releases | difference |`,
      "| --- | --- | --- | --- |",
      ...sets.flatMap(({ rows, differences }) =>
        differences.map((difference, index) => {
          const names = rows.map((row) => literal(row.label)).join("<br>");
          const bands = rows.map((row) => `\`${strip(row, releases, STRIP_LENGTH)}\``).join("<br>");
          const text = literal(clip(differenceText(difference), TEXT_LENGTH));
          return `| ${[...index ? ["", ""] : [names, bands], formatOccurrence(difference), text].join(" | ")} |`;
        })
      ),
    ].join("\n")
  );
  return [
    `**${literal(headline)}**`,
    tally(part),
    literal(comparison),
    ...tables,
    tables.length > 0 && `\`${LEGEND}\``,
    remainder(part),
    hidden,
  ]
    .filter(Boolean).join("\n\n");
}
