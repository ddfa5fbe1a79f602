import { commands, type ExtensionContext, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

/** By name, since VS Code gives agents and skills languages of their own. Other scripts are checked when they are saved. */
const PATTERNS = ["**/*.{md,json,yaml,yml,sh,bash,ps1}", "**/.claude/**"];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // A module runs on the editor's own Node.
  const server = { module: context.asAbsolutePath("server/main.js"), args: ["lsp"], transport: TransportKind.stdio };
  client = new LanguageClient("muster", "Muster", server, {
    documentSelector: PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
    initializationOptions() {
      const settings = workspace.getConfiguration("muster");
      return { target: settings.get("target"), platforms: settings.get("platforms") };
    },
  });
  context.subscriptions.push(commands.registerCommand("muster.restart", () => client!.restart()));
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.dispose();
}
