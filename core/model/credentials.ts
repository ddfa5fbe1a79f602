import { once } from "../base/once.ts";
import type { Entry } from "../source/entry.ts";
import { type Credential, credentialsIn, maskOf } from "../syntax/credentials.ts";

/** The literal credentials in a file. Markdown is searched only when it defines servers, since the rest is prose. */
export const credentialsOf: (file: Entry) => readonly Credential[] = once(({ name, text = "" }: Entry) =>
  name.endsWith(".md") && !text.includes("mcpServers") ? [] : credentialsIn(text)
);

const maskFor = once((file: Entry) => maskOf(credentialsOf(file)));

/** Text that quotes a file, made safe to print. Its length stays the same. */
export function masked(text: string, file: Entry): string {
  return maskFor(file)(text);
}

/** A file's text, made safe to print. */
export const maskedText: (file: Entry) => string = once((file: Entry) => masked(file.text ?? "", file));
