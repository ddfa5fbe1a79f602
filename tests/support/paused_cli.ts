// The CLI, stopped at the first call of `fs[PAUSE_AT]` whose path contains PAUSE_ON, until a byte arrives on stdin.
import fs from "node:fs";

const { PAUSE_AT, PAUSE_ON } = Deno.env.toObject();
const real = fs[PAUSE_AT];
fs[PAUSE_AT] = (...args) => {
  if (args.some((arg) => String(arg).includes(PAUSE_ON))) {
    fs[PAUSE_AT] = real;
    fs.writeSync(1, "paused");
    Deno.stdin.readSync(new Uint8Array(1));
  }
  return real(...args);
};
await import("../../generator/main.ts");
