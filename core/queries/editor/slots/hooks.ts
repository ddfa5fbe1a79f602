import { runsInBackground } from "../../../model/hooks/matching.ts";
import { hookEvents, hookHandlerTypes } from "../../../tables/gates/hook_events.ts";
import { handlerKeyChecked } from "../../../tables/gates/hook_handlers.ts";
import { blockedByExitTwo, isToolEvent, matcherSubject, runsHandlerType } from "../../../tables/hook_events.ts";
import { HANDLER_KEYS, type HandlerValue } from "../../../tables/hook_handlers.ts";
import { EVENT_MEANINGS, HOOK_MEANINGS } from "../meanings/hooks.ts";
import { modelSlot } from "../names/models.ts";
import { SERVER_IDS } from "../names/servers.ts";
import { matcherReader, permissionRule } from "../names/tools.ts";
import { commandLine } from "../prose.ts";
import { fixed, objectOf, one, oneOf, since, type Slot, type SlotOf, SWITCH, type Term } from "../terms.ts";

const PAGE = "hooks";

const NAMING: Readonly<Record<string, Slot>> = {
  command: { read: commandLine },
  args: { read: commandLine },
  if: { read: permissionRule() },
  model: modelSlot(),
  server: { read: one(SERVER_IDS) },
};

function valueSlot(key: string, value: HandlerValue): Slot | undefined {
  if (typeof value !== "string") return oneOf(value, `A value of \`${key}\`.`, () => ({ page: PAGE }));
  return value === "boolean" ? SWITCH : NAMING[key];
}

function handlerOn(event: string): SlotOf {
  const types = oneOf([...hookHandlerTypes.keys()], "A type of hook handler.", (type) => ({
    has: since(hookHandlerTypes.get(type)),
    inert: runsHandlerType(event, type) ? undefined : `${event} does not run it`,
    page: PAGE,
  }));
  return (valueOf) => {
    const { required, optional } = HANDLER_KEYS.get(valueOf("type") ?? "") ?? HANDLER_KEYS.get("command")!;
    const values = { ...required, ...optional };
    return objectOf(["type", ...Object.keys(values)], PAGE, HOOK_MEANINGS, (key) => ({
      slot: key === "type" ? types : valueSlot(key, values[key]),
      has: key === "async"
        ? (release) => runsInBackground({ async: true }, release)
        : since(handlerKeyChecked.get(key)),
      inert: key === "if" && !isToolEvent(event) ? "with it, a handler runs only on an event of a tool" : undefined,
    }));
  };
}

function eventTerm(event: string): Term {
  const subject = matcherSubject(event)!;
  const compared = "what" in subject
    ? subject.what
    : { tool: "the tool's name", agent: "the agent's id", ignored: "" }[subject.kind];
  const group = (): Slot =>
    objectOf(
      ["matcher", "hooks"],
      PAGE,
      { ...HOOK_MEANINGS, hooks: "The handlers." },
      (key) =>
        key === "hooks"
          ? { slot: { item: handlerOn(event) } }
          : { slot: { read: matcherReader(event) }, inert: compared ? undefined : `${event} fires whatever it says` },
    );
  return {
    name: event,
    kind: "event",
    what: [
      `Fires ${EVENT_MEANINGS[event]}.`,
      ...compared ? [`The matcher is compared with ${compared}.`] : [],
      ...blockedByExitTwo(event) ? ["Exit code 2 blocks, or is reported to the model."] : [],
    ].join(" "),
    has: since(hookEvents.get(event)),
    page: PAGE,
    slot: { item: group },
  };
}

/** Hooks by event. */
export const HOOKS: Slot = { keys: fixed([...hookEvents.keys()].map(eventTerm)) };

/** A plugin's hooks file. */
export const HOOKS_FILE: Slot = objectOf(
  ["hooks", "description"],
  PAGE,
  { ...HOOK_MEANINGS, hooks: "Hooks by event." },
  (key) => ({ slot: key === "hooks" ? HOOKS : undefined }),
);
