import { code } from "../../base/text.ts";
import type { PowerShellCommand, PowerShellWord } from "../../syntax/powershell_call.ts";
import { type Cmdlet, CMDLETS, PATH_PARAMETERS } from "../../tables/powershell_commands.ts";
import { absolutePath } from "./call.ts";
import { allowedToRead, allowedToWrite, below, deniesPaths, pathRule, shown } from "./file_access.ts";
import { nameOf } from "./powershell_rules.ts";
import { asks, type Circumstances, ruled, undecided, unknown, type Verdict } from "./verdict.ts";

/** The arguments of a cmdlet. */
export interface Arguments {
  /** Those that Claude Code takes for paths, if the cmdlet has any. */
  readonly paths: readonly PowerShellWord[];
  /** The first parameter that was never tried, or a list of values. What follows it is not looked at. */
  readonly untried?: string;
}

/** Sorts the arguments of a cmdlet. Each that has no parameter before it counts as a path. */
export function argumentsOf({ words }: PowerShellCommand, { access, switches, valued }: Cmdlet): Arguments {
  const paths: PowerShellWord[] = [];
  for (let index = 1; index < words.length; index++) {
    const parameter = words[index].text.toLowerCase();
    if (!parameter.startsWith("-")) paths.push(words[index]);
    else if ((valued.includes(parameter) || parameter === "-erroraction") && index + 1 < words.length) {
      index++;
      if (PATH_PARAMETERS.includes(parameter)) paths.push(words[index]);
      else if (access && /^[^"']*,/.test(words[index].text)) return { paths, untried: words[index].text };
    } else if (!switches.includes(parameter)) return { paths, untried: words[index].text };
  }
  return { paths };
}

/** What stands in the way of the files that a command names or redirects its output to. */
export function fileObjections(command: PowerShellCommand, at: Circumstances): Verdict[] {
  const name = nameOf(command);
  const cmdlet = CMDLETS.get(name);
  const redirected = command.outputs.map((word) => pathVerdict(word, "write", at));
  const { paths = [], untried } = cmdlet?.access ? argumentsOf(command, cmdlet) : {};
  const named = paths.map((word) =>
    name === "remove-item" && removalDenial(word, at) || pathVerdict(word, cmdlet!.access!, at)
  );
  const open = untried
    ? [undecided(`Muster has not observed how ${code(command.words[0].text)} is decided with ${code(untried)}`)]
    : [];
  return [...named, ...redirected, ...open, ...name === "git" ? gitObjections(command, at) : []].filter((
    { decision },
  ) => decision !== "allow");
}

/** Even with an allow rule, git is asked about when it may show a file that the Read tool could not. */
function gitObjections({ words: [, subcommand, ...args] }: PowerShellCommand, at: Circumstances): Verdict[] {
  if (!/^(?:blame|diff|grep|log|ls-files|show)$/.test(subcommand?.value)) return [];
  return args.filter(({ value }) => !value.startsWith("-")).flatMap(({ text, value }) => {
    const path = absolutePath(value, at);
    if (!pathRule("deny", "Read", path, at) && allowedToRead(path, at).decision === "allow") return [];
    if (!at.has("powerShellChecksGitFiles")) return [];
    const reason = `git may read ${code(text)}, which is outside the working directories or under a \`Read\` rule`;
    return [subcommand.value === "diff" ? asks(reason) : unknown(reason)];
  });
}

function pathVerdict({ text, value, kind }: PowerShellWord, access: "read" | "write", at: Circumstances): Verdict {
  const tool = access === "read" ? "Read" : "Edit";
  if (kind === "expression" || /[*?[\],'"]|^[\\/]{2}|^(?![a-z]:[\\/]).*:|[^.\\/][. ]$/i.test(value)) {
    const isOpen = (kind === "expression" || value.includes("*")) && !deniesPaths(tool, at);
    return isOpen
      ? asks(`the path ${code(text)} is known only when the command runs`)
      : undecided(`Muster has not observed how the path ${code(text)} is read`);
  }
  const path = absolutePath(value.replaceAll("\\", "/"), at);
  return ruled(pathRule("deny", tool, path, at), shown(path, at)) ??
    (access === "read" ? allowedToRead(path, at) : allowedToWrite(path, at));
}

/** `Remove-Item` is refused for a whole folder's contents, a root and its folders, and home. */
function removalDenial({ text, value, kind }: PowerShellWord, at: Circumstances): Verdict | undefined {
  if (kind === "expression") return undecided(`Muster has not observed whether ${code(text)} may be removed`);
  const path = absolutePath(value.replaceAll("\\", "/"), at);
  // A project that is on no drive says nothing of how near the root it lies on Windows.
  const isNearRoot = /^[a-z]:\/[^/]*$/i.test(path) || /^[\\/][^\\/]*$/.test(value);
  const isCritical = /(?:^|[\\/])\*$/.test(value) || isNearRoot || path === absolutePath("~", at);
  if (isCritical) return { decision: "deny", reason: `Claude Code never lets \`Remove-Item\` remove ${code(text)}` };
  return below(path, at.cwd) === undefined
    ? undefined
    : asks(`${code(text)} is the working directory or a folder above it`);
}
