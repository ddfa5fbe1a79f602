import process from "node:process";

/** A download's progress on stderr: one line, which a terminal keeps up to date. */
export function progress(label: string): { update(bytes: number, total: number): void; end(): void } {
  const { stderr } = process;
  let shown = "";
  stderr.write(stderr.isTTY ? label : `${label}\n`);
  return {
    update(bytes, total) {
      const [done, all] = [bytes, total].map((size) => Math.round(size / 1e6));
      const line = `${label}: ${done}${all ? ` of ${all}` : ""} MB`;
      if (stderr.isTTY && line !== shown) stderr.write(`\r${shown = line}`);
    },
    end() {
      if (stderr.isTTY) stderr.write("\n");
    },
  };
}
