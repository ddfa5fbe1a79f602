// Builds the VS Code extension, with the npm package's command line inside as its language server.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { VERSION } from "../core/base/version.ts";
import { Command } from "../generator/command.ts";
import { print } from "../generator/terminal.ts";
import { licenceNotices } from "./licences.ts";
import { runTool } from "./tool.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LICENCES = "THIRD-PARTY-LICENSES.txt";

await runTool(
  new Command("deno task vsix").description("Build the VS Code extension.")
    .option("--out <file>", "where to write it", `muster-${VERSION}.vsix`)
    .action(({ out }: { out: string }) => {
      // The extension's tools are installed here, so neither the checkout nor Deno's list of downloads has them.
      const stage = fs.mkdtempSync(path.join(os.tmpdir(), "muster-vsix-"));
      try {
        build(stage, path.resolve(out));
      } finally {
        fs.rmSync(stage, { recursive: true, force: true });
      }
      print(`Built ${out}: ${Math.round(fs.statSync(out).size / 1000)} kB`);
    }),
);

function build(stage: string, out: string): void {
  const staged = (file: string): string => path.join(stage, file);
  const copy = (from: string, to: string): void => fs.cpSync(path.join(ROOT, from), staged(to), { recursive: true });
  const npm = (...args: string[]): unknown => execFileSync("npm", args, { cwd: stage, stdio: ["ignore", 2, 2] });
  const tool = (...args: string[]): unknown => npm("exec", "--no", "--", ...args);

  execFileSync(Deno.execPath(), ["task", "-q", "package"], { cwd: ROOT, stdio: ["ignore", 2, 2] });
  copy("editors/vscode", ".");
  copy("LICENSE", "LICENSE");
  copy("dist/cli", "server");
  copy(`dist/${LICENCES}`, `server/${LICENCES}`);
  fs.writeFileSync(staged("server/package.json"), '{ "type": "module" }\n');

  npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
  tool("tsc", "extension.ts", "--noEmit", "--strict", "--skipLibCheck", "--module", "node20", "--types", "node");
  const options = ["--bundle", "--minify", "--platform=node", "--target=node20", "--log-level=warning"];
  tool("esbuild", "extension.ts", ...options, "--external:vscode", "--metafile=meta.json", "--outfile=extension.js");
  const { inputs } = JSON.parse(fs.readFileSync(staged("meta.json"), "utf8"));
  fs.writeFileSync(staged(LICENCES), licenceNotices(Object.keys(inputs).map(staged)));
  tool("vsce", "package", "--no-dependencies", "--allow-missing-repository", "--out", out);
}
