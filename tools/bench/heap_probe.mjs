// Loaded before the language server. On a signal it collects garbage, and writes the bytes in use to stderr.
import process from "node:process";

process.on("SIGUSR2", () => {
  globalThis.gc();
  process.stderr.write(`${JSON.stringify(process.memoryUsage())}\n`);
});
