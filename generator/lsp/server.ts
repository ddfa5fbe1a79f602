import {
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  DidChangeWorkspaceFoldersNotification,
  type InitializeParams,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { isRecord, VERSION } from "../../core/base/mod.ts";
import type { TargetFlags } from "../command.ts";
import { absolute } from "../disk.ts";
import { pathOf } from "./documents.ts";
import { answerRequests, FEATURES } from "./features.ts";
import { Session } from "./session.ts";
import { SECTION, settingsIn } from "./settings.ts";

/** Answers an editor on a connection, until it shuts the server down. */
export function serve(connection: Connection, flags: TargetFlags = {}): void {
  const session = new Session(connection, flags);
  let client: InitializeParams;

  connection.onInitialize((params) => {
    client = params;
    session.folders.roots = rootsOf(params);
    session.configure(settingsIn(params.initializationOptions));
    return {
      serverInfo: { name: "muster", version: VERSION },
      capabilities: {
        ...FEATURES,
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.onInitialized(() => {
    followFolders(session);
    followSettings(session, client);
    followDisk(session, client);
    session.diskChanged();
  });
  followDocuments(session);
  answerRequests(session, () => client.capabilities);
  connection.onShutdown(() => session.stop());
  connection.listen();
}

function rootsOf({ workspaceFolders, rootUri, rootPath }: InitializeParams): string[] {
  const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : undefined;
  return uris?.flatMap((uri) => pathOf(uri) ?? []) ?? (rootPath ? [absolute(rootPath)] : []);
}

function followDocuments(session: Session): void {
  const { open } = session.documents;
  open.onDidChangeContent(({ document }) => session.edited(document.uri));
  open.onDidOpen(() => session.diskChanged());
  for (const subscribe of [open.onDidSave, open.onDidClose]) {
    subscribe(({ document }) => {
      session.edited(document.uri);
      session.diskChanged();
    });
  }
  open.listen(session.connection);
}

function followFolders(session: Session): void {
  session.connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
    const [added, removed] = [event.added, event.removed].map((all) => all.flatMap(({ uri }) => pathOf(uri) ?? []));
    session.folders.roots = [...session.folders.roots.filter((path) => !removed.includes(path)), ...added];
    session.diskChanged();
  });
}

function followSettings(
  session: Session,
  { capabilities: { workspace }, initializationOptions }: InitializeParams,
): void {
  const { connection } = session;
  let latest = 0;

  // Some editors send the settings along, and others only say that there are new ones.
  async function take(sent?: unknown): Promise<void> {
    const turn = ++latest;
    const isSent = isRecord(sent) && [SECTION, "target", "platforms"].some((key) => key in sent);
    const settings = isSent || !workspace?.configuration
      ? settingsIn(sent)
      : settingsIn(await connection.workspace.getConfiguration(SECTION).catch(() => undefined));
    if (turn !== latest) return;
    // A setting that is there but empty was cleared, and no longer has the value that the server started with.
    session.configure({ ...settingsIn(initializationOptions), ...settings });
    session.diskChanged();
  }

  connection.onDidChangeConfiguration(({ settings }) => take(settings));
  if (workspace?.didChangeConfiguration?.dynamicRegistration) {
    connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(() => {});
  }
  session.waitFor(take());
}

/** Any file may be a hook's script or an import. Without the editor's word, a change is seen at the next look. */
function followDisk(session: Session, { capabilities }: InitializeParams): void {
  const { connection, folders } = session;
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths = changes.flatMap(({ uri }) => pathOf(uri) ?? []);
    if (paths.filter((path) => folders.files.disk.suspect(path)).length > 0) session.diskChanged();
  });
  if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
      .catch(() => {});
  }
}
