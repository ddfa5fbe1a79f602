/** What a release makes of the arguments of `sed`. */
export interface SedCommand {
  /** `prints`: it prints lines by number, or substitutes in a pipe. `substitutes`: one plain `s/…/…/` on files. */
  readonly kind: "prints" | "substitutes" | "other";
  readonly files: readonly string[];
}

const PRINTS = /^(?:\d+(?:,\d+)?)?p(?:; ?(?:\d+(?:,\d+)?)?p)*$/;
const SUBSTITUTES = /^s\/(?:[^/\\;{}\n]|\\.)*\/(?:[^/\\;{}\n]|\\.)*\/[gpimIM1-9]*$/;

/** Reads the arguments of `sed`. */
export function readSed(args: readonly string[]): SedCommand {
  const flags = args.filter((arg) => /^-./.test(arg));
  const scripts = args.filter((_, index) => args[index - 1] === "-e");
  const operands = args.filter((arg, index) => arg !== "" && !/^-./.test(arg) && args[index - 1] !== "-e");
  const [script = "", ...files] = scripts.length > 0 ? [scripts.join("\n"), ...operands] : operands;
  const only = (allowed: RegExp): boolean => flags.every((flag) => allowed.test(flag));
  if (only(/^-[nErz]+$/) && flags.some((flag) => flag.includes("n")) && PRINTS.test(script)) {
    return { kind: "prints", files };
  }
  if (!SUBSTITUTES.test(script) || !only(/^-[Eri]+$/) || args.includes("")) return { kind: "other", files };
  return { kind: files.length === 0 && only(/^-[Er]+$/) ? "prints" : "substitutes", files };
}
