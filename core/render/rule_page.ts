import { LOCK_FILE } from "../generate/lock.ts";
import type { RuleInfo } from "../lint/rule.ts";
import type { MemoryFile } from "../source/memory.ts";

const LANGUAGES: Readonly<Record<string, string>> = { json: "json", md: "markdown", yaml: "yaml", sh: "sh" };

/** A rule's page in Markdown, from its own text. `output` is what `check` prints for the bad example. */
export function rulePage(
  { id, title, severity, summary, why, bad, good, platforms }: RuleInfo,
  output: string,
): string {
  const changed = Object.entries(good).filter(([path, file]) => JSON.stringify(bad[path]) !== JSON.stringify(file));
  const removed = Object.keys(bad).filter((path) => !Object.hasOwn(good, path)).map((path) =>
    `\`${path}\` is deleted.`
  );
  return [
    `# ${title ?? id}`,
    `Rule \`${id}\`. Its highest severity is \`${severity}\`.` +
    (platforms
      ? ` It runs only when the platforms include ${platforms.map((name) => `\`${name}\``).join(" or ")}.`
      : ""),
    summary,
    why,
    "## Bad",
    ...Object.entries(bad).map(example),
    `\`muster check --target '*'\` reports${platforms ? ", for all three platforms" : ""}:`,
    fenced("text", output),
    "## Good",
    ...changed.some(([path]) => path === LOCK_FILE) ? ["The same folder after `muster sync`."] : changed.map(example),
    ...removed,
  ].join("\n\n");
}

function example([path, file]: [string, MemoryFile]): string {
  if (typeof file !== "string" && "link" in file) return `\`${path}\` is a link to \`${file.link}\`.`;
  const text = typeof file === "string" ? file : file.text;
  const traits = [
    ...typeof file === "string" || file.executable === undefined
      ? []
      : [file.executable ? "executable" : "not executable"],
    ...text.includes("\r\n") ? ["with CRLF line ends"] : [],
  ];
  const lines = text.replaceAll("\r\n", "\n").trimEnd().split("\n").map((line) =>
    line.length > 200 ? `${line.slice(0, 200)}…` : line
  );
  const shown = lines.length > 40 ? [...lines.slice(0, 5), `… ${lines.length - 5} more lines`] : lines;
  return `${[`\`${path}\``, ...traits].join(", ")}:\n\n${
    fenced(LANGUAGES[path.split(".").at(-1)!] ?? "text", shown.join("\n"))
  }`;
}

function fenced(language: string, text: string): string {
  const fence = text.includes("```") ? "````" : "```";
  return `${fence}${language}\n${text}\n${fence}`;
}
