/** Remembers a computation for each subject. For results that depend on the release, see `perRelease`. */
export function once<S extends object, T>(compute: (subject: S) => T): (subject: S) => T {
  const results = new WeakMap<S, T>();
  return (subject) => {
    const known = results.get(subject);
    if (known !== undefined || results.has(subject)) return known as T;
    const result = compute(subject);
    results.set(subject, result);
    return result;
  };
}
