import { UsageError } from "../../base/errors.ts";
import { entriesOf, textAt, valueAt } from "../../base/values.ts";
import { POLICY_FILE } from "../../generate/derived/policy_files.ts";
import { jsonFile } from "../../generate/files.ts";
import { type Expectation, parseTests, TESTS_FILE } from "../../generate/spec/policy_tests.ts";
import { suppressionsOf } from "../../lint/suppress.ts";
import { jsonOf } from "../../model/parsed.ts";
import { isPluginFolder } from "../../model/plugins/plugin_folder.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import { foldersFrom } from "../../model/subfolders.ts";
import { Entry } from "../../source/entry.ts";
import { overlay } from "../../source/overlay.ts";
import type { Source } from "../../source/source.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { Target, TargetOptions } from "../../tables/releases/target.ts";
import { specIn, targetIn } from "../../workspace/stated_target.ts";
import { chooseId } from "../explain.ts";

/** Where the tests are, and what they run on. */
export interface SuiteOptions extends TargetOptions {
  /** The folder to search for `muster.test.yaml`. Default: `/`. */
  readonly dir?: string;
  /** A target or its query. Default: the one that each plugin or project states, else `latest`. */
  readonly target?: Target | string;
  /** What `~` stands for in a call or a rule. No settings are read from there. */
  readonly home?: string;
  /** An empty folder, which stands for a plugin's project and holds its hooks' data. It need only exist for hooks to run. */
  readonly scratch?: string;
}

/** One `muster.test.yaml`, with the session that its calls are made in. */
export interface Suite {
  readonly file: Entry;
  readonly isPlugin: boolean;
  readonly target: Target;
  /** `agent` is the full id of the one that `as` names. */
  readonly expectations: readonly (Expectation & { readonly agent?: string })[];
  /** An entry of the files as the session sees them. */
  readonly root: Entry;
  readonly session: SessionOptions;
  readonly scratch: string;
  /** The file that a person edits for one that the session reads. */
  written(file: Entry): Entry;
}

/** The test files at and below a folder. */
export function testFilesIn(root: Entry): Entry[] {
  return [...foldersFrom(root, suppressionsOf(root, {}).isIgnored)]
    .flatMap(({ children }) => children.filter(({ name }) => name === TESTS_FILE));
}

/** Reads a test file, and sets up its session in `source`. Throws a `UsageError` when the file is not valid. */
export function suiteOf(file: Entry, source: Source, options: SuiteOptions): Suite {
  if (file.text === undefined) {
    throw new UsageError(`cannot read ${file.path}: ${file.unreadable.get(file) ?? "it is not a regular file"}`);
  }
  const expectations = parseTests(file.text, file.path);
  const folder = Entry.open(source, file.parent!.path);
  const { scratch = "/.muster-test", home, target: given } = options;
  // Asked of the folder that has the tests, since earlier files may not have had the plugin yet.
  const isPlugin = specIn(file.parent!) !== undefined || isPluginFolder(file.parent!);
  const cwd = isPlugin ? `${scratch}/project` : folder.path;
  const config = `${scratch}/config`;
  const policy = folder.at(POLICY_FILE);
  const applied = `${cwd}/.claude/settings.json`;
  const root = Entry.open(overlay(
    source,
    new Map([
      [`${config}/.claude.json`, jsonFile({ projects: { [cwd]: { hasTrustDialogAccepted: true } } })],
      isPlugin
        ? [applied, policy.text ?? "{}"]
        : [`${config}/plugins/known_marketplaces.json`, localMarketplaces(folder)],
    ]),
  ));
  const session = { cwd, home, pluginDirs: isPlugin ? [folder.path] : [], env: { CLAUDE_CONFIG_DIR: config } };
  const target = targetIn([folder], given, options);
  return {
    file,
    isPlugin,
    target,
    root,
    session,
    scratch,
    expectations,
    written: (read) => isPlugin && read.path === applied ? policy : read,
  };
}

/** A suite in which each `as` has its full id. Throws a `UsageError` for an agent that no release of the target loads. */
export function withAgents(suite: Suite): Suite {
  const { file, root, session, target, expectations } = suite;
  if (expectations.every(({ as }) => as === undefined)) return suite;
  const loaded = [...passes(target, (release) => resolveSession(root, session, release).agents)];
  const ids = [...new Set(loaded.flatMap(({ value }) => value.map(({ id }) => id)))];
  function fullId({ as, line }: Expectation): string | undefined {
    try {
      return as === undefined ? undefined : chooseId(as, ids, []);
    } catch (error) {
      throw error instanceof UsageError ? new UsageError(`${file.path}:${line}: ${error.message}`) : error;
    }
  }
  return { ...suite, expectations: expectations.map((each) => ({ ...each, agent: fullId(each) })) };
}

/** The marketplaces that a project keeps in its own folders, as a person who has trusted it knows them. */
function localMarketplaces(project: Entry): string {
  const declared = entriesOf(valueAt(jsonOf(project.at(".claude/settings.json"))?.value, "extraKnownMarketplaces"));
  return jsonFile(Object.fromEntries(declared.flatMap(([name, entry]) => {
    const path = textAt(entry, "source", "source") === "directory" ? textAt(entry, "source", "path") : undefined;
    return path === undefined ? [] : [[name, { source: valueAt(entry, "source"), installLocation: path }]];
  })));
}
