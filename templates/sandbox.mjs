// What runs inside the sandbox: the scripted model, and the release. Generated from runtime/sandbox/.

// runtime/sandbox/main.ts
import { Buffer } from "node:buffer";
import { spawn, spawnSync } from "node:child_process";
import { once as once2 } from "node:events";
import fs2 from "node:fs";
import process from "node:process";
import { setTimeout as delay3 } from "node:timers/promises";

// core/queries/verify/run.ts
var TIMEOUT_SECONDS = 60;
var WINE_SLOWDOWN = 3;
function timeoutOf({ timeoutSec, platform }) {
  return timeoutSec ?? TIMEOUT_SECONDS * (platform === "windows" ? WINE_SLOWDOWN : 1);
}

// runtime/sandbox/model.ts
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
var USAGE = {
  input_tokens: 10,
  output_tokens: 10
};
var FAILURE = {
  type: "error",
  error: {
    type: "invalid_request_error",
    message: "scripted failure"
  }
};
async function startModel({ script = [], raw }) {
  const requests2 = [];
  let made = 0;
  const newId = (prefix) => `${prefix}_${String(++made).padStart(24, "0")}`;
  async function answer(body, response) {
    const texts = body.messages.map(({ content }) => textOf(content));
    const own = body.messages.flatMap(({ role }, index) => role === "assistant" ? [
      index
    ] : []);
    const opening = texts.slice(0, own[0]).join("\n");
    const rule = script.find(({ when }) => opening.includes(when));
    const tools = body.tools?.map(({ name }) => name) ?? [];
    requests2.push({
      rule: rule?.when ?? null,
      turn: own.length,
      model: body.model,
      tools,
      system: textOf(body.system),
      text: texts.join("\n"),
      results: body.messages.flatMap(({ content }) => typeof content === "object" ? content : []).filter(({ type }) => type === "tool_result").map(({ is_error, content }) => ({
        error: is_error === true,
        text: textOf(content)
      })),
      body: raw ? body : void 0
    });
    await delay(rule?.delayMs ?? 0);
    if (rule?.status) {
      response.writeHead(rule.status, {
        "content-type": "application/json"
      }).end(JSON.stringify(FAILURE));
      return;
    }
    const blocks = [
      rule?.replies[own.length] ?? "done"
    ].flat().map((reply) => typeof reply === "string" ? {
      type: "text",
      text: reply
    } : {
      type: "tool_use",
      id: newId("toolu"),
      name: offeredName(reply.tool, tools),
      input: reply.input
    });
    const message = {
      id: newId("msg"),
      type: "message",
      role: "assistant",
      model: body.model,
      usage: USAGE
    };
    const stop = {
      stop_reason: blocks.some(({ id }) => id) ? "tool_use" : "end_turn",
      stop_sequence: null
    };
    response.setHeader("content-type", body.stream ? "text/event-stream" : "application/json");
    response.end(body.stream ? streamOf(message, blocks, stop) : JSON.stringify({
      ...message,
      content: blocks,
      ...stop
    }));
  }
  const server = http.createServer((request, response) => {
    if (request.method !== "POST" || request.url?.split("?")[0] !== "/v1/messages") {
      response.writeHead(404).end("{}");
    } else json(request).then((body) => answer(body, response)).catch(() => response.writeHead(400).end("{}"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: requests2
  };
}
function textOf(content = "") {
  return typeof content === "string" ? content : content.map((block) => block.text ?? textOf(block.content)).join("\n");
}
function offeredName(tool, offered) {
  return tool === "Agent" && offered.includes("Task") && !offered.includes(tool) ? "Task" : tool;
}
function streamOf(message, blocks, stop) {
  return [
    {
      type: "message_start",
      message: {
        ...message,
        content: [],
        stop_reason: null
      }
    },
    ...blocks.flatMap((block, index) => {
      const [empty, delta] = block.id ? [
        {
          input: {}
        },
        {
          type: "input_json_delta",
          partial_json: JSON.stringify(block.input)
        }
      ] : [
        {
          text: ""
        },
        {
          type: "text_delta",
          text: block.text
        }
      ];
      return [
        {
          type: "content_block_start",
          index,
          content_block: {
            ...block,
            ...empty
          }
        },
        {
          type: "content_block_delta",
          index,
          delta
        },
        {
          type: "content_block_stop",
          index
        }
      ];
    }),
    {
      type: "message_delta",
      delta: stop,
      usage: USAGE
    },
    {
      type: "message_stop"
    }
  ].map((event) => `event: ${event.type}
data: ${JSON.stringify(event)}

`).join("");
}

// runtime/sandbox/terminal.ts
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as delay2 } from "node:timers/promises";
import { promisify } from "node:util";
var KEY_PAUSE_MS = 1e3;
var POLL_MS = 100;
var ECHO_LENGTH = 20;
async function atTerminal(command, steps, { cwd: cwd2, env: env2, seconds: seconds2 }) {
  fs.writeFileSync("/tmp/tmux.conf", "set -g remain-on-exit on\n");
  async function tmux(...args) {
    const literal = args.map((arg) => arg.replace(/;$/, "\\;"));
    const options = [
      "-u",
      "-S",
      "/tmp/tmux",
      "-f",
      "/tmp/tmux.conf"
    ];
    return (await promisify(execFile)("tmux", [
      ...options,
      ...literal
    ], {
      env: {
        LANG: "C.UTF-8",
        ...env2
      }
    })).stdout;
  }
  const send = (...keys) => delay2(KEY_PAUSE_MS).then(() => tmux("send-keys", ...keys));
  async function waitFor(isReady) {
    for (const deadline = Date.now() + seconds2 * 1e3; ; await delay2(POLL_MS)) {
      const text = await tmux("capture-pane", "-p");
      const matched = isReady(text);
      if (matched || Date.now() > deadline || /^Pane is dead/m.test(text)) return {
        matched,
        text: text.trimEnd()
      };
    }
  }
  await tmux("new-session", "-d", "-x", "120", "-y", "50", "-c", cwd2, "env", ...command);
  const screens2 = [];
  for (const { wait = "", if: condition = "", type, key } of steps) {
    const screen = await waitFor((text) => new RegExp(wait).test(text));
    screens2.push(screen);
    if (!screen.matched) break;
    if (!new RegExp(condition).test(screen.text)) continue;
    if (type) {
      await send("-l", "--", type);
      await waitFor((text) => text.includes(type.slice(0, ECHO_LENGTH)));
    }
    if (key) await send(key);
  }
  await tmux("kill-server");
  return screens2;
}
function skipOnboarding(cwd2, env2) {
  const onWindows = "WINEPREFIX" in env2;
  const file = onWindows ? "/case/home/.claude/.claude.json" : "/case/home/.claude.json";
  if (fs.existsSync(file)) return;
  fs.mkdirSync(path.dirname(file), {
    recursive: true
  });
  const state = {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: {
      approved: [
        env2.ANTHROPIC_API_KEY
      ],
      rejected: []
    },
    projects: {
      [onWindows ? `Z:${cwd2}` : cwd2]: {
        hasTrustDialogAccepted: true
      }
    }
  };
  fs.writeFileSync(file, JSON.stringify(state));
}

// runtime/sandbox/main.ts
var { setup, launcher } = JSON.parse(fs2.readFileSync("/run/job.json", "utf8"));
var { url, requests } = await startModel(setup);
var env = {
  PATH: "/tools:/usr/bin:/bin",
  HOME: "/case/home",
  SHELL: "/bin/bash",
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: "placeholder",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
  ...setup.env
};
var cwd = `/case/${setup.cwd ?? "project"}`;
var seconds = timeoutOf(setup);
if (setup.git !== false) spawnSync("git", [
  "init",
  "-q",
  "/case/project"
], {
  env
});
if (setup.commit) {
  const author = [
    "-c",
    "user.name=Muster",
    "-c",
    "user.email=muster@example.com"
  ];
  spawnSync("git", [
    ...author,
    "commit",
    "-q",
    "--allow-empty",
    "-m",
    "Start"
  ], {
    env,
    cwd: "/case/project"
  });
}
if (setup.terminal) skipOnboarding(cwd, env);
var commands = [];
for (const args of setup.commands ?? []) commands.push({
  args,
  ...await start(args)
});
var screens = setup.terminal && await atTerminal([
  ...launcher,
  ...sessionArguments(setup)
], setup.terminal, {
  cwd,
  env,
  seconds
});
var session = screens || setup.prompt === null ? void 0 : await start(sessionArguments(setup));
var events = session?.stdout.split("\n").slice(0, -1).filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)) ?? [];
var record = {
  commands,
  code: session?.code ?? null,
  stderr: session?.stderr ?? "",
  hung: [
    ...commands,
    session
  ].some((exit) => exit?.hung) || screens?.at(-1)?.matched === false,
  init: events.find(({ subtype }) => subtype === "init") ?? null,
  requests,
  events,
  screens,
  out: Object.fromEntries(fs2.readdirSync("/case/out", {
    withFileTypes: true
  }).filter((entry) => entry.isFile()).map(({ name }) => [
    name,
    fs2.readFileSync(`/case/out/${name}`, "utf8")
  ]))
};
process.stdout.write(JSON.stringify(record), () => process.exit(0));
function sessionArguments({ terminal, prompt, mode = "default", args = [] }) {
  const permissions = mode === null ? [] : [
    "--permission-mode",
    mode
  ];
  const headless = terminal ? [] : [
    "-p",
    prompt ?? "hello",
    "--output-format",
    "stream-json",
    "--verbose"
  ];
  return [
    ...headless,
    ...permissions,
    ...args
  ];
}
async function start(args) {
  const [program, ...rest] = [
    ...launcher,
    ...args
  ];
  const files = setup.platform === "windows" ? [
    "/tmp/stdout",
    "/tmp/stderr"
  ] : void 0;
  const outputs = files?.map((file) => fs2.openSync(file, "w")) ?? [
    "pipe",
    "pipe"
  ];
  const child = spawn(program, rest, {
    cwd,
    env,
    stdio: [
      "ignore",
      ...outputs
    ]
  });
  const piped = [
    child.stdout,
    child.stderr
  ].map((stream) => {
    const chunks = [];
    stream?.on("data", (chunk) => chunks.push(chunk));
    return chunks;
  });
  let hung = false;
  const timer = setTimeout(() => hung = child.kill("SIGKILL"), seconds * 1e3);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const [code] = await once2(child, "exit");
  clearTimeout(timer);
  await Promise.race([
    closed,
    delay3(1e3)
  ]);
  const [stdout, stderr] = files?.map((file) => fs2.readFileSync(file)) ?? piped.map((chunks) => Buffer.concat(chunks));
  return {
    code,
    hung,
    stdout: stdout.toString(),
    stderr: stderr.toString()
  };
}
