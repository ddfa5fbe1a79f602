import { ok, strictEqual } from "node:assert";
import { mayMatchCommand } from "../../core/model/permissions/policy.ts";
import { writtenRules } from "../../core/model/permissions/written_rules.ts";
import { parseJson } from "../../core/syntax/json.ts";

const ruleOf = (text) => writtenRules(parseJson(JSON.stringify({ permissions: { deny: [text] } })))[0];

Deno.test("a rule may match a command behind a wrapper, a folder, quotes or extra spaces", () => {
  for (
    const command of ["rm -rf a", "sudo rm -rf a", "/bin/rm -rf a", '"rm" -rf a', "rm  -rf a", "A=1 rm -rf", "rm -rf"]
  ) {
    ok(mayMatchCommand(ruleOf("Bash(rm -rf *)"), command), command);
  }
});

Deno.test("a rule cannot match a plain command of which it matches no end", () => {
  strictEqual(mayMatchCommand(ruleOf("Bash(git push* --force)"), "git push --force-with-lease"), false);
  strictEqual(mayMatchCommand(ruleOf("Bash(rm:*)"), "form a"), false);
});
