import { isTracking, reuse, track, type Tracked } from "./dependencies.ts";

/**
 * Remembers a computation for each subject, until a file that it read changes. For results that depend on the release,
 * see `perRelease`.
 */
export function once<S extends object, T>(compute: (subject: S) => T): (subject: S) => T {
  const results = new WeakMap<S, Tracked<T>>();
  return (subject) => {
    let result = results.get(subject);
    if (!result || !reuse(result)) results.set(subject, result = track(() => compute(subject)));
    return result.value;
  };
}

/** Like {@link once}, for a result that one run needs a single time: it is kept only where files can change. */
export function betweenEdits<S extends object, T>(compute: (subject: S) => T): (subject: S) => T {
  const remembered = once(compute);
  return (subject) => isTracking ? remembered(subject) : compute(subject);
}
