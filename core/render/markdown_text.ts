import { printable } from "../base/text.ts";

/** Text that Markdown shows as it is: no markup, cell border, link or emoji code. */
export function literal(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|&~#$@]|:(?=\/\/|[\w+-]+:)|(?<=www)\./gi, "\\$&");
}

/** A list of one table, or of none when there is no row. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.map(literal).join(" | ")} |`);
  return rows.length > 0 ? [lines.join("\n")] : [];
}
