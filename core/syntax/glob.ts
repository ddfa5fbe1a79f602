import { RE2JS } from "./linear_regexp.ts";

const TOKEN = /(?:^|(?<=\/))\*\*\/|\/\*\*$|\*+|\[[!^]?[^[\]]+\]|\\?./gs;

/**
 * Tests paths against a glob with `*`, `**`, `?`, `[a-z]` and `{a,b}`, in linear time however many stars it has.
 * One that is malformed matches only its own text.
 */
export function globTest(glob: string): (path: string) => boolean {
  let open = 0;
  const pattern = glob.replace(TOKEN, (token) => {
    if (token === "**/") return "(?:.*/)?";
    if (token === "/**") return "(?:/.*)?";
    if (token.startsWith("*")) return glob === "**" ? ".*" : "[^/]*";
    if (token === "?") return "[^/]";
    if (token.length > 2 && token.startsWith("[")) return token.replace("[!", "[^");
    if (token === "{" || (token === "}" && open > 0)) {
      open += token === "{" ? 1 : -1;
      return token === "{" ? "(?:" : ")";
    }
    return token === "," && open > 0 ? "|" : token.replace(/^\\(?=.)/s, "").replace(/[$(-+.?[-^{-}]/, "\\$&");
  });
  try {
    const linear = RE2JS.compile(pattern, RE2JS.DOTALL);
    return (path) => linear.matches(path);
  } catch {
    return (path) => path === glob;
  }
}
