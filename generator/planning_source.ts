import { TEMPORARY_FILE } from "../core/changes/mod.ts";
import type { Source } from "../core/source/mod.ts";
import { disk } from "./disk.ts";
import { LOCK, TAKEOVER } from "./lock.ts";

/** The disk as one plan saw it. */
export interface PlanningSource extends Source {
  /** Whether the disk still gives every answer that it gave. */
  isCurrent(): boolean;
}

/** The disk without Muster's locks and temporary files. It answers each question once, and calls `onRead` as it works. */
export function planningSource(onRead: () => void = () => {}): PlanningSource {
  const checks: (() => boolean)[] = [];
  function remembered<T>(ask: (path: string) => T, gist: (answer: T) => unknown): (path: string) => T {
    const answers = new Map<string, T>();
    return (path) => {
      if (answers.has(path)) return answers.get(path)!;
      onRead();
      const answer = ask(path);
      answers.set(path, answer);
      checks.push(() => {
        onRead();
        return gist(ask(path)) === gist(answer);
      });
      return answer;
    };
  }
  const isOwn = (name: string): boolean => name === LOCK || name === TAKEOVER || TEMPORARY_FILE.test(name);
  return {
    // The size of a file that was not read, such as a growing log, has no bearing on a plan.
    stat: remembered(disk.stat, (stat) => stat && `${stat.kind} ${stat.executable} ${stat.link}`),
    list: remembered((path) => disk.list(path).filter((name) => !isOwn(name)).sort(), (names) => names.join("/")),
    read: remembered(disk.read, (text) => text),
    isCurrent() {
      try {
        return checks.every((check) => check());
      } catch {
        return false;
      }
    },
  };
}
