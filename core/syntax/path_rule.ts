/** The pattern of a `Read` or `Edit` rule. */
export interface PathPattern {
  /** The folder that it starts from: `//` is the root, `~/` home, `/` that of the settings, and otherwise the cwd. */
  readonly anchor: "root" | "home" | "settings" | "cwd";
  /** The rest, as a line of a `.gitignore` in that folder. A closing `/**` is dropped, so the folder itself matches. */
  readonly line: string;
  /** It starts with `!`, which takes paths out of what the rules before it match. */
  readonly isException: boolean;
  /** It is one folder name and `/**`, with no anchor. */
  readonly isBareFolder: boolean;
  /** It starts with a drive letter, which only Windows knows. `line` then has the path as after `//c/`. */
  readonly hasDrive?: true;
  /** Each piece of text that every matching path contains. */
  readonly fragments: readonly string[];
}

const ANCHORS = [["//", "root"], ["~/", "home"], ["/", "settings"]] as const;

/** Reads the text between the parentheses of a path rule. */
export function parsePathPattern(specifier: string): PathPattern {
  if (/^[a-z]:[\\/]/i.test(specifier)) {
    return { ...parsePathPattern(`//${specifier[0]}${specifier.slice(2).replaceAll("\\", "/")}`), hasDrive: true };
  }
  const [start, anchor] = ANCHORS.find(([start]) => specifier.startsWith(start)) ?? ["", "cwd" as const];
  const rest = start ? specifier.slice(start.length - 1) : specifier.replace(/^\.\//, "");
  const opened = rest === "/**" ? "**" : rest.replace(/\/\*\*$/, "");
  // Releases take a star at the very end for a wildcard even when it is escaped, so `keys\*` is `keys*`.
  const line = opened.replace(/\\{1,2}\*$/, "*");
  const pieces = line.replace(/^!|\[.*|\\.*/gs, "").split(/[*?/\s]/);
  return {
    anchor,
    line,
    isException: line.startsWith("!"),
    isBareFolder: anchor === "cwd" && opened !== rest && !line.includes("/") && line !== "**",
    fragments: pieces,
  };
}
