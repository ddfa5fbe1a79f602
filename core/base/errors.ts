/** A mistake in what the caller gave, as opposed to a fault in Muster. The CLI prints it and exits with 2. */
export class UsageError extends Error {
  /** Always `UsageError`. */
  override name = "UsageError";

  /** Each entry of the npm package has its own copy of this class, and `instanceof` accepts the errors of all. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return Object.prototype.isPrototypeOf.call(this.prototype, value as object) ||
      (this === UsageError && value instanceof Error && value.name === "UsageError");
  }
}
