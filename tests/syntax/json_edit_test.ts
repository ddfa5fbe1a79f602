import assert from "node:assert/strict";
import {
  addToJson,
  appendToJson,
  removeFromJson,
  removeItemsFromJson,
  replaceInJson,
} from "../../core/syntax/json_edit.ts";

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

Deno.test("many items are added and removed as they would be one by one", () => {
  for (const text of ["{}", '{"a":[]}', '{ "a": [1] }', '{ "a": [1,  2] }', '{\r\n\t"a": [\r\n\t\t1\r\n\t]\r\n}']) {
    const values = ["x", { b: 1 }, "y"];
    const added = appendToJson(text, ["a"], values);
    assert.equal(added, values.reduce((sum, value) => addToJson(sum, ["a", -1], value), text));
    for (const indexes of [[0], [0, 2], [1, 2], [0, 1, 2]]) {
      assert.equal(
        removeItemsFromJson(added, ["a"], new Set(indexes), " "),
        indexes.reduce((rest, index, gone) => removeFromJson(rest, ["a", index - gone], " "), added),
      );
    }
  }
});
