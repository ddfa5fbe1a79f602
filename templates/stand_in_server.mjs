// An MCP server with the tools that its arguments name. Without any, it is the proxy at which every fetch ends.
import net from "node:net";
import process from "node:process";
import readline from "node:readline";
const names = process.argv.slice(2);
const refusal = JSON.stringify({ behavior: "deny", message: "{{ASKED}}" });
const refuse = (socket) => socket.on("error", () => {}).end("HTTP/1.1 404 Not Found\r\n\r\n");
if (names.length === 0) net.createServer(refuse).listen(Number("{{PROXY_PORT}}"), "127.0.0.1");
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params: { protocolVersion, name } = {} } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "stand-in", version: "1" } },
    "tools/list": { tools: names.map((name) => ({ name, description: name, inputSchema: { type: "object" } })) },
    "tools/call": { content: [{ type: "text", text: name === "{{PERSON}}" ? refusal : "{{RAN}}" }] },
  }[method] ?? {};
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
process.exit(0);
