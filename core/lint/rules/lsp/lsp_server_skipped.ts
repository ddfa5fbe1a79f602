import { lspFlaws } from "../../../model/lsp/config.ts";
import { loadLspMap } from "../../../model/lsp/servers.ts";
import { type ServerMap, serversIn } from "../../../model/servers/written.ts";
import { lspMapsIn } from "../../../workspace/servers.ts";
import type { Rule } from "../../rule.ts";
import { json, plugin } from "../_examples.ts";
import { isInManifest, rejections } from "../mcp/_servers.ts";

const withKeys = (keys: object): Record<string, string> =>
  plugin({ ".lsp.json": json({ go: { command: "gopls", extensionToLanguage: { ".go": "go" }, ...keys } }) });

export const lspServerSkipped: Rule<ServerMap> = {
  id: "lsp-server-skipped",
  title: "Language server does not load",
  severity: "error",
  summary: "A language server, or a whole file of them, that Claude Code rejects.",
  why: "A missing, unknown or mistyped key costs every server in the file, and older releases skip a server that " +
    "sets `restartOnCrash` or `shutdownTimeout`. Claude then gets no diagnostics for that language.",
  bad: withKeys({ restartOnCrash: true }),
  good: withKeys({}),
  subjects: lspMapsIn,
  check(map, release) {
    const losesPlugin = isInManifest(map) && serversIn(map).some(({ config }) => lspFlaws(config, release).length > 0);
    return losesPlugin ? [] : rejections(loadLspMap(map, release), "language server");
  },
};
