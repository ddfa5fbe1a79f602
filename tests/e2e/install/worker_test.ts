import { deepStrictEqual } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import process from "node:process";
import { setTimeout as delay } from "node:timers/promises";
import { folderWith, ROOT } from "../../support/cli.ts";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

Deno.test("One task serves the Worker in workerd", async () => {
  const port = await freePort();
  const args = ["task", "--quiet", "example", "worker", "--port", String(port), "--out", folderWith()];
  const task = spawn(Deno.execPath(), args, { cwd: ROOT, detached: true, stdio: ["ignore", "ignore", "inherit"] });
  const post = (body) => fetch(`http://127.0.0.1:${port}/`, { method: "POST", body });
  try {
    const files = { ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Us" }' };
    let response;
    for (let tries = 0; !response && task.exitCode === null && tries < 600; tries++) {
      response = await post(JSON.stringify({ files, target: "*" })).catch(() => delay(200));
    }
    deepStrictEqual((await response.json()).findings.map(({ rule }) => rule), ["plugin-lost"]);
    for (const [body, status] of [["{", 400], ["x".repeat(1024 * 1024 + 1), 413]]) {
      const refused = await post(body);
      deepStrictEqual([refused.status, Object.keys(await refused.json())], [status, ["error"]]);
    }
  } finally {
    process.kill(-task.pid);
  }
});
