import { ok, strictEqual } from "node:assert";
import { Ajv } from "ajv";
import { parseConfig } from "../../core/generate/spec/parse.ts";
import { parseDocument } from "../../core/syntax/yaml.ts";
import { scaffold } from "../../mod.ts";

const { files } = scaffold({ preset: "orchestrator", repository: "acme/kit", marketplace: "acme" });
const [, schemaPath] = /^# yaml-language-server: \$schema=\.\/(.+)\n/.exec(files["muster.yaml"]);
const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(files[schemaPath]));

function musterTakes(text) {
  try {
    return Boolean(parseConfig(text));
  } catch {
    return false;
  }
}

Deno.test("the schema that a spec points to takes and refuses what Muster does", () => {
  for (
    const [text, valid] of [
      [files["muster.yaml"], true],
      ["name: kit\ndeny:\nguard:\n  relay:", true],
      ["target: latest\nrules: { agent-skipped: off }", true],
      ["name: kit\nenv: { A: 1, B: true }\nhooks: { Stop: [{ hooks: [{ type: command, command: x }] }] }", true],
      ["{}", false],
      ["deny: [Bash]", false],
      ["name:", false],
      ["name: kit\nformat: 2", false],
      ["name: kit\nlimits: { dept: 1 }", false],
      ["name: kit\nlimits: { depth: 0 }", false],
      ["name: kit\nguard: { relay: on }", false],
      ["name: kit\nhooks: { Stop: [{ type: command }] }", false],
    ]
  ) {
    strictEqual(musterTakes(text), valid, text);
    strictEqual(validate(parseDocument(text).toJS()), valid, text);
  }
});

Deno.test("every top-level key has a description for the editor to show", () => {
  for (const [key, { description }] of Object.entries(validate.schema.properties)) ok(description, key);
});
