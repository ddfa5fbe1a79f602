import { clearImmediate, clearTimeout, setImmediate, setTimeout } from "node:timers";

/** The library hands over one message a turn of the event loop, and reading the next one takes a turn too. */
const QUIET_TURNS = 3;

const LEAST_POLL_MS = 1000;
/** The pause after a look at the disk, in times as long as that took. */
const POLL_PAUSE = 50;

/** Work that waits for something, and waits anew when it is started again. */
export interface Deferred {
  restart(): void;
  cancel(): void;
}

/** Does some work as soon as no more messages are waiting, so that a burst of edits is checked once. */
export function whenQuiet(work: () => void): Deferred {
  let waiting: ReturnType<typeof setImmediate> | undefined;
  function wait(turns: number): void {
    clearImmediate(waiting);
    waiting = setImmediate(() => turns > 1 ? wait(turns - 1) : work());
  }
  return { restart: () => wait(QUIET_TURNS), cancel: () => clearImmediate(waiting) };
}

/** Does some work once nothing has happened for a while: the longer `lastMs` says that it took, the longer. */
export function whenIdle(work: () => void, lastMs: () => number): Deferred {
  let waiting: ReturnType<typeof setTimeout> | undefined;
  return {
    restart() {
      clearTimeout(waiting);
      waiting = setTimeout(work, Math.max(LEAST_POLL_MS, lastMs() * POLL_PAUSE));
    },
    cancel: () => clearTimeout(waiting),
  };
}
