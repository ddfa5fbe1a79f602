import { deepStrictEqual } from "node:assert";
import { withCommas } from "../../core/base/text.ts";

Deno.test("withCommas() writes a number as American English does", () => {
  const numbers = [0, 7, 999, 1000, 25_000, 200_000, 4_194_304, -1234, 8000.5];
  deepStrictEqual(numbers.map(withCommas), numbers.map((number) => number.toLocaleString("en-US")));
});
