import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import type { ModelRequest, ReplyBlock, Setup } from "../../core/queries/verify/run.ts";

type Content = string | readonly Block[] | undefined;

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly content?: Content;
  readonly is_error?: boolean;
  readonly id?: string;
  readonly name?: string;
  readonly input?: unknown;
}

interface Body {
  readonly model: string;
  readonly stream?: boolean;
  readonly system?: Content;
  readonly tools?: readonly { readonly name: string }[];
  readonly messages: readonly { readonly role: string; readonly content: Content }[];
}

const USAGE = { input_tokens: 10, output_tokens: 10 };
const FAILURE = { type: "error", error: { type: "invalid_request_error", message: "scripted failure" } };

/** Serves the Messages API on loopback from a script. `requests` grows as they come. */
export async function startModel({ script = [], raw }: Setup): Promise<{ url: string; requests: ModelRequest[] }> {
  const requests: ModelRequest[] = [];
  let made = 0;
  const newId = (prefix: string): string => `${prefix}_${String(++made).padStart(24, "0")}`;

  async function answer(body: Body, response: http.ServerResponse): Promise<void> {
    const texts = body.messages.map(({ content }) => textOf(content));
    const own = body.messages.flatMap(({ role }, index) => role === "assistant" ? [index] : []);
    const opening = texts.slice(0, own[0]).join("\n");
    const rule = script.find(({ when }) => opening.includes(when));
    const tools = body.tools?.map(({ name }) => name) ?? [];
    requests.push({
      rule: rule?.when ?? null,
      turn: own.length,
      model: body.model,
      tools,
      system: textOf(body.system),
      text: texts.join("\n"),
      results: body.messages.flatMap(({ content }) => typeof content === "object" ? content : [])
        .filter(({ type }) => type === "tool_result")
        .map(({ is_error, content }) => ({ error: is_error === true, text: textOf(content) })),
      body: raw ? body : undefined,
    });
    await delay(rule?.delayMs ?? 0);
    if (rule?.status) {
      response.writeHead(rule.status, { "content-type": "application/json" }).end(JSON.stringify(FAILURE));
      return;
    }
    const blocks = [rule?.replies[own.length] ?? "done"].flat().map((reply: ReplyBlock): Block =>
      typeof reply === "string"
        ? { type: "text", text: reply }
        : { type: "tool_use", id: newId("toolu"), name: offeredName(reply.tool, tools), input: reply.input }
    );
    const message = { id: newId("msg"), type: "message", role: "assistant", model: body.model, usage: USAGE };
    const stop = { stop_reason: blocks.some(({ id }) => id) ? "tool_use" : "end_turn", stop_sequence: null };
    response.setHeader("content-type", body.stream ? "text/event-stream" : "application/json");
    response.end(
      body.stream ? streamOf(message, blocks, stop) : JSON.stringify({ ...message, content: blocks, ...stop }),
    );
  }

  const server = http.createServer((request, response) => {
    if (request.method !== "POST" || request.url?.split("?")[0] !== "/v1/messages") {
      response.writeHead(404).end("{}");
    } else json(request).then((body) => answer(body as Body, response)).catch(() => response.writeHead(400).end("{}"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map((block) => block.text ?? textOf(block.content)).join("\n");
}

function offeredName(tool: string, offered: readonly string[]): string {
  return tool === "Agent" && offered.includes("Task") && !offered.includes(tool) ? "Task" : tool;
}

function streamOf(message: object, blocks: readonly Block[], stop: object): string {
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...blocks.flatMap((block, index) => {
      const [empty, delta] = block.id
        ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
        : [{ text: "" }, { type: "text_delta", text: block.text }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: stop, usage: USAGE },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}
