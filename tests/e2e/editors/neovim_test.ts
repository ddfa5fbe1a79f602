import { deepStrictEqual, ifError } from "node:assert";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import manifest from "../../../package.json" with { type: "json" };
import { folderWith, MUSTER, ROOT } from "../../support/cli.ts";

const SERVERS = {
  "from source on Deno": () => [...MUSTER, "lsp"],
  "from the package on Node": () => {
    const { status, stderr } = spawnSync(Deno.execPath(), ["task", "package"], { cwd: ROOT, encoding: "utf8" });
    deepStrictEqual(status, 0, stderr);
    return ["node", path.join(ROOT, manifest.bin.muster), "lsp", "--stdio"];
  },
};

const command = (id) => `---\ndescription: Go.\n---\nÉcoute 😀 and use subagent_type: "${id}".\n`;

for (const [name, server] of Object.entries(SERVERS)) {
  Deno.test(`Neovim opens, types, fixes, completes and renames with the server ${name}`, () => {
    const cwd = folderWith({
      ".claude-plugin/plugin.json": '{ "name": "kit", "keywords": "review" }\n',
      "agents/reviewer.md": "---\r\nname: reviewer\r\ndescription: Reviews.\r\n---\r\nReview.\r\n",
      "commands/go.md": command("kit:reviewer"),
    });
    const home = folderWith();
    const SEEN = path.join(home, "seen.json");
    const env = { ...process.env, XDG_STATE_HOME: home, SEEN, SERVER: JSON.stringify(server()) };
    const args = ["--headless", "--clean", "-n", "-S", path.join(ROOT, "tests/e2e/editors/neovim.lua")];
    ifError(spawnSync("nvim", args, { cwd, env, timeout: 180_000, stdio: "ignore" }).error);

    deepStrictEqual(JSON.parse(fs.readFileSync(SEEN, "utf8")), {
      opened: ["1:30 plugin-lost"],
      typed: ["4:1 field-misspelled"],
      elsewhere: ["4:38 subagent-type-misses"],
      last: ["tool-unknown"],
    });
    const read = (file) => fs.readFileSync(path.join(cwd, file), "utf8");
    deepStrictEqual([".claude-plugin/plugin.json", "agents/reviewer.md", "commands/go.md"].map(read), [
      '{ "name": "kit", "keywords": ["review"] }\n',
      "---\r\n# muster-disable field-misspelled\r\nname: critic\r\ndescription: Reviews.\r\nmodle: opus\r\n" +
      "tools: Read, WebFetch\r\n---\r\nReview.\r\n",
      command("kit:critic"),
    ]);
  });
}
