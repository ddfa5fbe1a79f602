import { UsageError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { releaseAt, type Setting } from "../releases/release.ts";
import { parseTarget } from "../releases/target.ts";
import { findGate, GATES } from "./mod.ts";

/**
 * The value of a gate on one release. An unlisted version counts as the nearest earlier release.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * strictEqual(gateAt("spawn.defaultDepth", "2.1.217"), 1);
 * strictEqual(gateAt("spawn.defaultDepth", "2.1.219"), 3);
 * ```
 *
 * @throws {UsageError} when there is no such gate, or `version` is not one release.
 */
export function gateAt(id: string, version: string, setting?: Setting): unknown {
  const gate = findGate(id);
  if (!gate) {
    const meant = nearest(id, GATES.map((gate) => gate.id));
    throw new UsageError(`there is no gate ${JSON.stringify(id)}${meant ? `; did you mean "${meant}"?` : ""}`);
  }
  const { from, to } = parseTarget(version);
  if (from !== to) {
    throw new UsageError(`a gate has its value on one release, but ${JSON.stringify(version)} holds several`);
  }
  return releaseAt(from, setting).read(gate);
}
