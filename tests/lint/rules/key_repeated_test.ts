import { deepStrictEqual } from "node:assert";
import { found } from "../../support/findings.ts";

const SETTINGS = ".claude/settings.json";
const MANIFEST = ".claude-plugin/plugin.json";
const stop = (command) => `"Stop": [{ "hooks": [{ "type": "command", "command": "${command}" }] }]`;

Deno.test("a repeated key is an error where a restriction or component is lost, and nothing where no value is", () => {
  const rows = [
    [SETTINGS, '"permissions": { "deny": ["Bash"] }, "permissions": { "allow": ["Read"] }', "error"],
    [".claude/settings.local.json", '"permissions": { "ask": ["Bash"], "\\u0061sk": [] }', "error"],
    [SETTINGS, `"hooks": { ${stop("a")}, ${stop("b")} }`, "error"],
    [SETTINGS, '"sandbox": { "enabled": true }, "sandbox": {}', "error"],
    [SETTINGS, '"permissions": { "allow": ["Read"] }, "permissions": { "deny": ["Bash"] }', "warning"],
    [SETTINGS, '"env": { "A": "x:\\"", "A": "2" }', "warning"],
    [SETTINGS, '"hooks": { "Stop": [{ "hooks": [{ "timeout": 1, "timeout": 2 }] }] }', "warning"],
    [SETTINGS, '"permissions": { "deny": ["Bash"] }, "permissions": { "deny": ["Edit", "Bash"] }'],
    [SETTINGS, '"model": "opus", "model": "opus", "//": "one", "//": "two"'],
    ["hooks/hooks.json", `"hooks": { ${stop("a")} }, "hooks": {}`, "error"],
    [".mcp.json", '"mcpServers": { "db": { "command": "a" }, "db": { "command": "b" } }', "error"],
    [".mcp.json", '"mcpServers": { "db": { "command": "a", "env": { "A": "1", "A": "2" } } }', "warning"],
    [".lsp.json", '"go": { "command": "a" }, "go": { "command": "b" }', "error"],
    [MANIFEST, '"name": "kit", "agents": ["./a.md"], "agents": ["./b.md"]', "error"],
    [MANIFEST, '"name": "kit", "version": "1.0.0", "version": "1.1.0"', "warning"],
    [".claude-plugin/marketplace.json", '"name": "m", "plugins": [{ "name": "a" }], "plugins": []', "error"],
  ];
  for (const [file, members, severity] of rows) {
    const files = { [MANIFEST]: { name: "kit" }, [file]: `{ ${members} }` };
    const expected = severity ? [`${severity} key-repeated ${file}:1`] : [];
    deepStrictEqual(found(files, { rule: "key-repeated" }), expected, members);
  }
});
