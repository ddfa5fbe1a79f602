// Builds an example under examples/ and serves it on this machine.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Argument, Command } from "../generator/command.ts";
import { print } from "../generator/terminal.ts";
import { runTool } from "./tool.ts";

// Not in deno.json, since Deno downloads all that it lists before the first `muster` command.
const WORKERD = "npm:workerd@1.20261211.1";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TYPES: Readonly<Record<string, string>> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const EXAMPLES = {
  worker: {
    entry: "worker",
    format: "esm",
    config: "deno.json",
    copied: ["examples/worker/workerd.capnp"],
    serve: serveWorker,
  },
  playground: {
    entry: "main",
    // A module script would not load from a file.
    format: "iife",
    // The editor's packages are not in deno.json either.
    config: "examples/playground/imports.json",
    copied: [
      "examples/playground/index.html",
      "examples/playground/playground.css",
      "templates/page/shared.css",
    ],
    serve: serveFiles,
  },
};

await runTool(
  new Command("deno task example").description("Build an example, and serve it on 127.0.0.1.")
    .addArgument(new Argument("<name>").choices(Object.keys(EXAMPLES)))
    .option("--port <number>", "where to serve it", "8787")
    .option("--out <dir>", "where to build it (default: examples/NAME/build)")
    .option("--build", "only build it")
    .action((name: keyof typeof EXAMPLES, flags: { port: string; out?: string; build?: boolean }) => {
      const { entry, format, config, copied, serve } = EXAMPLES[name];
      const out = path.resolve(flags.out ?? path.join(ROOT, "examples", name, "build"));
      const script = path.join(out, `${entry}.js`);
      const options = ["--quiet", "--minify", "--platform=browser", `--format=${format}`, `--output=${script}`];
      execFileSync(Deno.execPath(), ["bundle", `--config=${config}`, ...options, `examples/${name}/${entry}.ts`], {
        cwd: ROOT,
      });
      for (const file of copied) fs.copyFileSync(path.join(ROOT, file), path.join(out, path.basename(file)));
      const bytes = fs.readFileSync(script);
      const [size, gzipped] = [bytes, gzipSync(bytes)].map(({ length }) => Math.round(length / 1000));
      print(`Built ${path.relative(".", script)}: ${size} kB, ${gzipped} kB with gzip`);
      if (flags.build) return;
      serve(out, Number(flags.port));
      print(`Serving on http://127.0.0.1:${flags.port}/ until Ctrl-C`);
    }),
);

function serveWorker(folder: string, port: number): void {
  const args = ["run", "-A", "--quiet", "--no-config", WORKERD, "serve", `--socket-addr=http=127.0.0.1:${port}`];
  spawn(Deno.execPath(), [...args, "workerd.capnp"], { cwd: folder, stdio: "inherit" })
    .on("exit", (code) => process.exitCode = code ?? 1);
}

function serveFiles(folder: string, port: number): void {
  http.createServer(({ url }, response) => {
    const name = fs.readdirSync(folder).find((name) => `/${name}` === (url === "/" ? "/index.html" : url));
    if (name === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(name)] }).end(
      fs.readFileSync(path.join(folder, name)),
    );
  }).listen(port, "127.0.0.1");
}
