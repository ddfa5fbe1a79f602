import { strictEqual, throws } from "node:assert";
import { appendInSpec, setInSpec } from "../../core/generate/spec/edit.ts";

const CASES = [
  [setInSpec, "v: 1.0.0 # c\nb: 1\n", ["v"], "1.1.0", "v: 1.1.0 # c\nb: 1\n"],
  [setInSpec, 'v:  "1"\n', ["v"], "2", 'v:  "2"\n'],
  [setInSpec, "v: a\n", ["v"], ">=2", 'v: ">=2"\n'],
  [setInSpec, "v: # c\nb: 1\n", ["v"], "x", "v: x # c\nb: 1\n"],
  [setInSpec, "v: >-\n  a\nb: 1\n", ["v"], "x", "v: x\nb: 1\n"],
  [setInSpec, "a: 1 # c\n\n# end\n", ["v"], "x", "a: 1 # c\nv: x\n\n# end\n"],
  [setInSpec, "a: 1", ["b", "c"], 2, "a: 1\nb:\n  c: 2"],
  [setInSpec, "\ufeffa: 1\n", ["b"], 2, "\ufeffa: 1\nb: 2\n"],
  [setInSpec, "", ["a"], 1, "a: 1\n"],
  [setInSpec, "l: { d: 1 }\n", ["l", "c"], "a, b", 'l: { d: 1, c: "a, b" }\n'],
  [setInSpec, "l:\n    d: 1\n# c\nz: 1\n", ["l", "c"], 2, "l:\n    d: 1\n    c: 2\n# c\nz: 1\n"],
  [setInSpec, "l:\n  - a\nz: 1\n", ["l"], [], "l: []\nz: 1\n"],
  [setInSpec, "l:\n  - a\nz: 1\n", ["l"], ["b"], "l:\n  - b\nz: 1\n"],
  [appendInSpec, "d:\n- a # c\n\nz: 1\n", ["d"], "b", "d:\n- a # c\n- b\n\nz: 1\n"],
  [appendInSpec, "d:\n  # - a\nz: 1\n", ["d"], "b", "d:\n  - b\n  # - a\nz: 1\n"],
  [appendInSpec, "h: {} # c\n", ["h", "Stop"], { a: 1 }, "h: # c\n  Stop:\n    - a: 1\n"],
  [
    appendInSpec,
    "h:\n  S:\n    - a: |\n        x\nz: 1\n",
    ["h", "S"],
    2,
    "h:\n  S:\n    - a: |\n        x\n    - 2\nz: 1\n",
  ],
  [appendInSpec, '{"h": {}}\n', ["h", "S"], { a: 1 }, '{"h": {S: [{a: 1}]}}\n'],
];

Deno.test("an edit of the spec touches only its value, with LF and with CRLF", () => {
  for (const [edit, text, path, value, expected] of CASES) {
    strictEqual(edit(text, path, value), expected);
    const crlf = (lines) => lines.replaceAll("\n", "\r\n");
    if (text.includes("\n")) strictEqual(edit(crlf(text), path, value), crlf(expected));
  }
});

Deno.test("an edit that an alias would carry elsewhere is refused", () => {
  throws(() => appendInSpec("a: &x [1]\nb: *x\n", ["a"], 2), /alias/);
  throws(() => appendInSpec("a: &x [1]\nb: *x\n", ["b"], 2), /alias/);
});
