// Runs on {{event}}, with Node, Bun or Deno. Its entry is under `hooks` in muster.yaml.
// The event comes as JSON on stdin. Exit 0 lets the session continue. Where an event can be blocked, exit 2 blocks it,
// with stderr as the reason.
import { readFileSync } from "node:fs";

const event = JSON.parse(readFileSync(0, "utf8"));

// Replace this line with what the hook should do.
void event;
