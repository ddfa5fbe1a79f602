/** The target of a spec that names none: from this release on, the guard has everything it needs. */
export const DEFAULT_TARGET = ">=2.1.85";
