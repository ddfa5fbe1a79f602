/** What each kind of shell runs of a command that is written for both. */
export interface DualCommand {
  readonly sh: string;
  readonly powerShell: string;
}

// `set` prints nothing in either shell. For sh, `"\" <#"` is one word, and `#>` starts a comment. PowerShell has no
// backslash escapes, so for it the word ends at the second quote, and `<# ... #>` is a comment.
const OPENING = 'set shell "\\" <#"; ';
const DIVIDER = " #>; ";

/** One line that sh, bash, Windows PowerShell and PowerShell 7 all run, each taking its own half. */
export function dualCommand({ sh, powerShell }: DualCommand): string {
  return `${OPENING}${sh}${DIVIDER}${powerShell}`;
}

/** The halves of a command that {@link dualCommand} wrote. */
export function splitDualCommand(command: string): DualCommand | undefined {
  const at = command.startsWith(OPENING) ? command.indexOf(DIVIDER) : -1;
  if (at < 0) return undefined;
  return { sh: command.slice(OPENING.length, at), powerShell: command.slice(at + DIVIDER.length) };
}

/** A command for people to read. Of one for both shells that is the half for sh, without what hides each from the other. */
export function readableCommand(command: string): string {
  const halves = splitDualCommand(command);
  return halves ? `${halves.sh} (or its PowerShell form)` : command;
}
