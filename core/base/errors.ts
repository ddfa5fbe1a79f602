/** A mistake in what the caller gave, as opposed to a fault in Muster. The CLI prints it and exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}
