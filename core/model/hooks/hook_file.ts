import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** JSON that holds hooks: a plugin's hooks file, a manifest or settings. */
export interface HookText {
  /** Absent when `--settings` holds the JSON itself. */
  readonly file?: Entry;
  readonly json: JsonDocument;
  /** Absent for settings. */
  readonly plugin?: Plugin;
  /** Where a plugin declares them inline. Otherwise they are under the top-level `hooks`. */
  readonly inlineAt?: JsonPath;
}

/** A file that holds hooks. */
export interface HookFile extends HookText {
  readonly file: Entry;
}
