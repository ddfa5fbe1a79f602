import { UsageError } from "../../base/errors.ts";
import { positionAt } from "../../base/position.ts";
import { isRecord } from "../../base/values.ts";
import { jsonOf } from "../../model/parsed.ts";
import type { Entry } from "../../source/entry.ts";
import { parseDocument } from "../../syntax/yaml.ts";

/** The error for something in a person's file that stands in the way of adopting. */
export function refusal(file: Entry, offset: number, problem: string): UsageError {
  return new UsageError(`${file.path}:${positionAt(file.text ?? "", offset).line}: ${problem}; nothing was written`);
}

/** The keys of a JSON file that is to be rewritten, if it exists. Refuses one that holds more than its keys can say. */
export function ownJson(file: Entry): Record<string, unknown> | undefined {
  const json = jsonOf(file);
  if (!json) {
    if (file.stat) throw new UsageError(`cannot read ${file.path}`);
    return undefined;
  }
  const { fault, text, value } = json;
  if (fault) throw refusal(file, fault.extent.start, `it has ${fault.what}; make it strict JSON first`);
  if (!isRecord(value)) throw refusal(file, 0, "it is not a JSON object");
  // JSON is YAML, whose parser sees the repeated key that JSON.parse ignores.
  const repeated = parseDocument(text, { logLevel: "silent" }).errors.find(({ code }) => code === "DUPLICATE_KEY");
  if (repeated) {
    throw refusal(file, repeated.pos[0], "this key appears twice and only the last one counts; merge the two");
  }
  return value;
}
