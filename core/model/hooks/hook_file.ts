import type { Entry } from "../../source/entry.ts";
import type { JsonDocument } from "../../syntax/json.ts";
import type { Plugin } from "../plugins/plugin.ts";

/** A JSON file that holds hooks under its `hooks` key: a plugin's hooks file, a manifest or a settings file. */
export interface HookFile {
  readonly file: Entry;
  readonly json: JsonDocument;
  /** Absent for a settings file. */
  readonly plugin?: Plugin;
}
