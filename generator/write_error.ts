import { shownPath } from "./disk.ts";

/** A file could not be written or removed. Others may have been, so the CLI exits with 1, not 2. */
export class WriteError extends Error {
  override name = "WriteError";
}

/** Runs an action on a file, and names that file if it fails. The system's own message would name a temporary one. */
export function naming<T>(verb: string, file: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (!code) throw cause;
    const reason = message.replace(/^\w+: /, "").replace(/(?:,|:| \(os error).*/s, "").toLowerCase();
    const advice = "Nothing is lost: fix that and run the command again.";
    throw new WriteError(`cannot ${verb} ${shownPath(file)}: ${reason}. ${advice}`, { cause });
  }
}
