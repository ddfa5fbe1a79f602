import { deepStrictEqual } from "node:assert";
import { asText } from "../../core/base/values.ts";

Deno.test("asText() gives what String() gives, also for a map with a key named toString", () => {
  const values = [null, undefined, 0, false, "a", [1, null, ["b"]], {}];
  deepStrictEqual(values.map(asText), values.map(String));
  deepStrictEqual(asText([{ toString: 1 }]), String([{}]));
});
