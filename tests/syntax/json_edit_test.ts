import assert from "node:assert/strict";
import { addToJson, removeFromJson, replaceInJson } from "../../core/syntax/json_edit.ts";

Deno.test("addToJson follows the layout around the new value", () => {
  for (
    const [before, path, value, after] of [
      ["", ["a", -1], 1, '{\n  "a": [\n    1\n  ]\n}\n'],
      ['{\n\t"z": 1\n}', ["a", "b"], 2, '{\n\t"z": 1,\n\t"a": {\n\t\t"b": 2\n\t}\n}'],
      ['\uFEFF{\r\n    "a": []\r\n}\r\n', ["a", -1], "x", '\uFEFF{\r\n    "a": [\r\n        "x"\r\n    ]\r\n}\r\n'],
      ['{\n  "a": ["x"]\n}', ["a", -1], "y", '{\n  "a": ["x", "y"]\n}'],
      ['{"a":{}}', ["a", "b"], { c: [1, 2] }, '{"a":{"b":{"c":[1,2]}}}'],
      ['{ "2": 1, "1": 1 }', ["__proto__", "b"], true, '{ "2": 1, "1": 1, "__proto__": {"b": true} }'],
    ] as const
  ) assert.equal(addToJson(before, path, value), after);
});

Deno.test("addToJson refuses what it cannot add to", () => {
  assert.throws(() => addToJson('{"a":1,}', ["b"], 1), /trailing comma/);
  assert.throws(() => addToJson('{"a":null}', ["a"], 1), /there already/);
  assert.throws(() => addToJson('{"a":"x"}', ["a", -1], 1), /a is not a list/);
  assert.throws(() => addToJson("[]", ["a"], 1), /the file is not an object/);
});

Deno.test("replaceInJson and removeFromJson touch one value", () => {
  assert.equal(replaceInJson('{ "a" : 1,\t"b":2 }', ["a"], "x"), '{ "a" : "x",\t"b":2 }');
  assert.equal(removeFromJson('{ "a": [1,  2, 3] }', ["a", 1]), '{ "a": [1,  3] }');
  assert.equal(removeFromJson('{ "a": [\n1\n] }', ["a", 0], " "), '{ "a": [ ] }');
});
