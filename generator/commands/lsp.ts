import os from "node:os";
import process from "node:process";
import { createConnection } from "vscode-languageserver/node";
import { type Command, examples, Option, platformOption, type TargetFlags, targetOption } from "../command.ts";
import { serve } from "../lsp/server.ts";

export function define(command: Command): void {
  command.addOption(targetOption())
    .addOption(platformOption())
    .option("--stdio", "talk on standard input and output, which is also the default")
    // The library reads this one from the command line itself.
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .addHelpText(
      "after",
      `\nAn editor starts this command. Its settings "target" and "platforms" take the place of the flags.\n${
        examples("lsp", 'lsp --target "last 30" --platform windows')
      }`,
    )
    .action(run);
}

function run(flags: TargetFlags): void {
  // The folder may be deleted while the server runs, and on Windows a `git` or `claude` in it would be started.
  process.chdir(os.tmpdir());
  serve(createConnection(process.stdin, process.stdout), flags);
}
