import { strictEqual } from "node:assert";
import { serverPart } from "../../core/model/mcp/tool_names.ts";

Deno.test("a tool's name keeps the hyphens of its plugin and server, and has _ for other signs", () => {
  strictEqual(serverPart({ name: "main-db.v2", plugin: { name: "team-kit" } }), "plugin_team-kit_main-db_v2");
  strictEqual(serverPart({ name: "main db" }), "main_db");
});
