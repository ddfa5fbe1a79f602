import { check, memorySource } from "../../mod.ts";

/** A source over files given as text, links, or values to write as JSON. */
export function sourceOf(files) {
  const asFile = (body) =>
    typeof body === "string" || "link" in body || "text" in body ? body : JSON.stringify(body, null, 2);
  return memorySource(Object.fromEntries(Object.entries(files).map(([path, body]) => [path, asFile(body)])));
}

/** What `check` finds, a line each: `severity rule file:line`, and with `ranges` the releases too. `rule` keeps only that rule's. */
export function found(files, { target = "2.1.358", rule = undefined, ranges = false, ...options } = {}) {
  return check(sourceOf(files), { target, ...options }).findings.filter((finding) => !rule || finding.rule === rule)
    .map(({ severity, rule, file, line, releases }) =>
      [`${severity} ${rule} ${file}:${line}`, ...ranges ? releases.map(({ from, to }) => `${from}-${to}`) : []].join(
        " ",
      )
    );
}
