import { deepStrictEqual, strictEqual } from "node:assert";
import { parsePowerShellCall } from "../../core/syntax/powershell_call.ts";

Deno.test("parsePowerShellCall finds each command, however it is joined or nested", () => {
  for (
    const [text, commands] of [
      ["a 1; b && c || d | e\nf", ["a 1", "b", "c", "d", "e", "f"]],
      ["a 'x; b' \"y | c\" # ; d", ["a 'x; b' \"y | c\""]],
      ["a 'it''s $(b)'", ["a 'it''s $(b)'"]],
      ['a "x $(b 1)" (c)', ['a "x $(b 1)" (c)', "b 1", "c"]],
      ["$x = a 1", ["a 1"]],
      ["if (a) { b; c } else { d }", ["a", "b", "c", "d"]],
      ["& { a }", ["a"]],
      ["a   1 2>&1 > out.txt", ["a 1"]],
      ["a\r\nb", ["a", "b"]],
    ]
  ) deepStrictEqual(parsePowerShellCall(text).commands.map(({ text }) => text), commands, text);
});

Deno.test("parsePowerShellCall tells files from discarded output", () => {
  const [{ outputs }] = parsePowerShellCall("a 2>$null >> 'b c.txt'").commands;
  deepStrictEqual(outputs.map(({ value }) => value), ["b c.txt"]);
});

Deno.test("parsePowerShellCall reads nothing of a call that has syntax beyond it", () => {
  const nested = `${"(".repeat(500)}a${")".repeat(500)}`;
  for (
    const text of [
      "a `; b",
      "a @'\nb\n'@",
      "a <# ; b #>",
      "a --% ; b",
      "a \u201c; b\u201d",
      "a 'open",
      "a (b",
      "a |",
      "a >",
      "a &",
      "& $x",
      "[IO.File]::Delete('a')",
      "function f { a }",
      "a @{ b = 1 }",
      nested,
    ]
  ) strictEqual(parsePowerShellCall(text), undefined, text);
});
