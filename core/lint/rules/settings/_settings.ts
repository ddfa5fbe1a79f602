import { json, SETTINGS } from "../_examples.ts";

/** The files of an example with these project settings. */
export function withSettings(settings: object): Record<string, string> {
  return { [SETTINGS]: json(settings) };
}
