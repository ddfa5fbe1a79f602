/** Remembers a computation for each subject. For results that depend on the release, see `perRelease`. */
export function once<S extends object, T>(compute: (subject: S) => T): (subject: S) => T {
  const results = new WeakMap<S, T>();
  return (subject) => {
    if (!results.has(subject)) results.set(subject, compute(subject));
    return results.get(subject) as T;
  };
}
