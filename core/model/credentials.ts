import { once } from "../base/once.ts";
import type { Entry } from "../source/entry.ts";
import { type Credential, credentialsIn, withoutCredentials } from "../syntax/credentials.ts";

/** The literal credentials in a file. */
export const credentialsOf: (file: Entry) => readonly Credential[] = once((file: Entry) =>
  credentialsIn(file.text ?? "")
);

/** Text that quotes a file, made safe to print. Its length stays the same. */
export function masked(text: string, file: Entry): string {
  return withoutCredentials(text, credentialsOf(file));
}

/** A file's text, made safe to print. */
export const maskedText: (file: Entry) => string = once((file: Entry) => masked(file.text ?? "", file));
