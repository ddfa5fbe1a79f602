// A page's state, kept in the fragment of its link, which a browser sends to no server.
import { notify } from "./dom.js";

/**
 * A reload takes the link as it is, so a change is written at once. But Safari allows only 100 writes in 30 seconds: after
 * a burst, each has to wait for the pause.
 */
const BURST = 20;
const WRITE_PAUSE_MS = 400;

/**
 * A field has an `initial` value, which the link leaves out, and may have `read` and `write` to turn text into a value and
 * back. Either throws an error with the reason when it cannot. `show(state, previous)` draws the page after each change;
 * there is no `previous` when the state comes from a link. `showLack` gets the reason while the link lacks a field.
 */
export function linkedState(fields, show, showLack = (_reason) => {}) {
  let state, timer;
  let isWritten = true;
  let recentWrites = 0;

  function read() {
    const given = new URLSearchParams(location.hash.slice(1));
    const faults = [...given.keys()].some((key) => !Object.hasOwn(fields, key)) ? ["it has a part that this page does not know"] : [];
    state = Object.fromEntries(Object.entries(fields).map(([key, { initial, read = (text) => text }]) => {
      try {
        return [key, given.has(key) ? read(given.get(key)) : initial];
      } catch ({ message }) {
        faults.push(message);
        return [key, initial];
      }
    }));
    isWritten = true;
    showLack("");
    notify(...faults.length > 0 ? [`Not all of this link could be used: ${faults.join("; ")}.`] : []);
    show(state);
  }

  function write() {
    if (isWritten) return;
    isWritten = true;
    const parts = new URLSearchParams();
    showLack("");
    for (const [key, { initial, write = String }] of Object.entries(fields)) {
      try {
        if (JSON.stringify(state[key]) !== JSON.stringify(initial)) parts.set(key, write(state[key]));
      } catch ({ message }) {
        showLack(message);
      }
    }
    history.replaceState(null, "", `#${parts}`);
    recentWrites++;
    timer ??= setTimeout(afterPause, WRITE_PAUSE_MS);
  }

  function afterPause() {
    timer = --recentWrites > 0 ? setTimeout(afterPause, WRITE_PAUSE_MS) : undefined;
    write();
  }

  addEventListener("hashchange", read);
  addEventListener("beforeunload", write);
  // People leave the page to copy its link.
  addEventListener("blur", write);
  return {
    start: read,
    get state() {
      return state;
    },
    /** The link to the page as it is now. */
    get href() {
      write();
      return location.href;
    },
    update(change) {
      const previous = state;
      state = { ...state, ...change };
      isWritten = false;
      if (recentWrites < BURST) write();
      show(state, previous);
    },
  };
}

/** A field whose value is one of some texts. `what` names them in a message. */
export function choice(what, values, initial = "") {
  return {
    initial,
    read(text) {
      if (text === initial || values.includes(text)) return text;
      throw new Error(`this page has no ${what} ${JSON.stringify(text.slice(0, 80))}`);
    },
  };
}

/** A field whose value is a list of some texts, which hold no line break. */
export function choices(what, values) {
  return { initial: [], read: (text) => text.split("\n").map(choice(what, values, null).read), write: (list) => list.join("\n") };
}
