/** A file could not be written or removed. Others may have been, so the CLI exits with 1, not 2. */
export class WriteError extends Error {
  override name = "WriteError";
}
