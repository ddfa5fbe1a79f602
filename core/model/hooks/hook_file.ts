import type { Entry } from "../../source/entry.ts";
import type { JsonDocument, JsonPath } from "../../syntax/json.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** What holds hooks: a plugin's hooks file, a manifest, settings or frontmatter. */
export interface HookText {
  /** Absent when `--settings` holds the JSON itself. */
  readonly file?: Entry;
  readonly json: JsonDocument;
  /** Absent for settings. */
  readonly plugin?: Plugin;
  /** Where a plugin declares them inline. Otherwise they are under the top-level `hooks`. */
  readonly inlineAt?: JsonPath;
  readonly inFrontmatter?: true;
  /** Whether a release reads hooks in this place at all, where that varies. */
  readonly needs?: Gate<boolean>;
}

/** A file that holds hooks. */
export interface HookFile extends HookText {
  readonly file: Entry;
}
