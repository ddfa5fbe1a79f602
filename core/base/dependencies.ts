// What each remembered result was worked out from, so that after an edit only the results that read it are redone.
// Results point at their inputs and never the other way, so one that nobody asks for again is simply collected.

/** Something that was read: a fact about a file, or a result with the things that it read in turn. */
export class Dependency {
  #inputs: readonly Dependency[];
  #isOutdated = false;
  #checkedAt = changes;
  /** The computation that last noted this, so that it is listed there once. */
  notedBy = 0;

  constructor(inputs: readonly Dependency[] = []) {
    this.#inputs = inputs;
  }

  /** Says that the fact has changed. Whoever reads it again gets a new `Dependency`. */
  outdate(): void {
    this.#isOutdated = true;
    changes++;
  }

  get isCurrent(): boolean {
    if (this.#checkedAt !== changes) {
      this.#checkedAt = changes;
      this.#isOutdated ||= this.#inputs.some((input) => !input.isCurrent);
      if (this.#isOutdated) this.#inputs = [];
    }
    return !this.#isOutdated;
  }
}

/** A value, and what it depends on. With no `dependency` it holds for good. */
export interface Tracked<T> {
  readonly value: T;
  readonly dependency?: Dependency;
}

let changes = 0;
let computations = 0;
let running: { readonly id: number; readonly inputs: Dependency[] } | undefined;

/** Whether reads are recorded. A single `check` never needs that, and does not pay for it. */
export let isTracking = false;

/** Records reads from now on. No result changes by it. */
export function startTracking(): void {
  isTracking = true;
}

/** Notes that the running computation read something. */
export function dependOn(dependency: Dependency | undefined): void {
  if (!running || !dependency || dependency.notedBy === running.id) return;
  dependency.notedBy = running.id;
  running.inputs.push(dependency);
}

/** Runs a computation and records what it reads. Its caller depends on the same, also when it throws. */
export function track<T>(compute: () => T): Tracked<T> {
  if (!isTracking) return { value: compute() };
  const [outer, own] = [running, { id: ++computations, inputs: [] as Dependency[] }];
  let value: T, dependency: Dependency | undefined;
  running = own;
  try {
    value = compute();
  } finally {
    running = outer;
    dependOn(dependency = own.inputs.length > 1 ? new Dependency(own.inputs) : own.inputs[0]);
  }
  return { value, dependency };
}

/** Whether a remembered result still holds. If so, the running computation now depends on it. */
export function reuse({ dependency }: Tracked<unknown>): boolean {
  if (dependency && !dependency.isCurrent) return false;
  dependOn(dependency);
  return true;
}
