import { UsageError } from "../base/errors.ts";
import { itemsOf, textAt, valueAt } from "../base/values.ts";
import type { Entry } from "../source/entry.ts";
import { type JsonPath, parseJson } from "../syntax/json.ts";
import { addToJson, removeFromJson, replaceInJson } from "../syntax/json_edit.ts";
import { type Planned, planOf } from "./plan.ts";

const GROUPS = ["hooks", "PostToolUse"];
const OWN_COMMAND = /(?:muster(?:\.c[jm][sd])?|generator\/main\.ts)"? on-edit$/;
const TIMEOUT_SECONDS = 20;

/**
 * Plans the hook that runs `muster on-edit` in a settings file. `launch` is the program and the arguments that start
 * Muster; without it, the hook is taken out.
 *
 * @throws {UsageError} when the file is not JSON, or a shell would change a path.
 */
export function planEditHook(settings: Entry, launch?: readonly string[]): Planned {
  const command = launch && [...launch.map(wordForEveryShell), "on-edit"].join(" ");
  try {
    return { plan: planOf([{ file: settings, text: withHook(settings.text, command) }]) };
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${settings.path}: ${error.message}`) : error;
  }
}

function withHook(text: string | undefined, command: string | undefined): string | undefined {
  const path = pathOfHandler(text ?? "");
  if (command === undefined) return path ? withHook(without(text!, path), undefined) : text;
  if (path) return replaceInJson(text!, [...path, "command"], command);
  const handler = { type: "command", command, timeout: TIMEOUT_SECONDS };
  return addToJson(text ?? "", [...GROUPS, -1], { matcher: "Edit|Write", hooks: [handler] });
}

function pathOfHandler(text: string): JsonPath | undefined {
  const { value, fault } = parseJson(text);
  if (fault && text.trim()) throw new UsageError(`cannot edit JSON that has ${fault.what}`);
  return itemsOf(valueAt(value, ...GROUPS)).flatMap((group, index) =>
    itemsOf(valueAt(group, "hooks")).flatMap((handler, at) =>
      OWN_COMMAND.test(textAt(handler, "command") ?? "") ? [[...GROUPS, index, "hooks", at]] : []
    )
  )[0];
}

/** Takes out a handler, with the containers that hold nothing else. */
function without(text: string, handler: JsonPath): string {
  const { value } = parseJson(text);
  const isAlone = (path: JsonPath): boolean => Object.keys(valueAt(value, ...path.slice(0, -1))!).length === 1;
  const outwards = [handler, handler.slice(0, -2), GROUPS];
  return removeFromJson(text, outwards.find((path) => !isAlone(path)) ?? GROUPS.slice(0, 1));
}

/** Double quotes mean the same to sh, Git Bash and PowerShell, but for these characters. */
function wordForEveryShell(word: string): string {
  if (/["$`\\\u201c-\u201e\n]/.test(word)) {
    throw new UsageError(`a shell would misread the path ${word}; install Muster in a folder with a plainer name`);
  }
  return /^[\w-]+$/.test(word) ? word : `"${word}"`;
}
