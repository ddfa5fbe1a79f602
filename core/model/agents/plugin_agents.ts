import { once } from "../../base/once.ts";
import { asText } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import type { Fields } from "../../syntax/frontmatter.ts";
import { formatId, idFromPath } from "../../syntax/id.ts";
import {
  listedAgentsReplaceFolder,
  pluginCleansDescription,
  pluginIgnoresLinks,
  pluginReadsSnakeCaseWhenToUse,
  pluginReadsUpperCaseExtension,
  pluginSkipsNodeModules,
} from "../../tables/gates/agent_files.ts";
import { perRelease, type Release } from "../../tables/releases/release.ts";
import { frontmatterOf } from "../parsed.ts";
import { type Declaration, declarationsOf, isRefusedOutside, manifestDeclaration } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import {
  type Agent,
  type AgentFile,
  agentFile,
  loadAll,
  type LoadedAgents,
  type Skipped,
  unreadable,
  wrongExtension,
} from "./agent.ts";
import { isOverlong } from "./folder_agents.ts";

/** Every file that may give a plugin an agent: those below `agents/` and those that it lists. */
export const pluginAgentFiles: (plugin: Plugin) => readonly AgentFile[] = once((plugin: Plugin) => {
  const walked = filesBelow(plugin.folder.at("agents"), plugin.name);
  const declarations = declarationsOf(plugin, "agents");
  if (declarations.length === 0) return walked;
  const listed = new Map(
    declarations.flatMap((declaration) => listedFiles(plugin, declaration)).map((each) => [each.file, each]),
  );
  const replacing = manifestDeclaration(plugin, "agents");
  if (!replacing) return [...listed.values(), ...walked];
  const { file: manifest, json, path } = replacing;
  const unlisted = (file: Entry): Skipped => ({
    file,
    kind: "unlisted",
    reason: "the manifest's `agents` replaces agents/, and does not list it",
    help: "list the file, or remove `agents` so that all of agents/ loads",
    list: { file: manifest, extent: json.keyExtent(path) },
  });
  return [
    ...listed.values(),
    ...walked.map(({ file, load }) =>
      agentFile(file, "plugin", (release) => release.read(listedAgentsReplaceFolder) ? unlisted(file) : load(release))
    ),
  ];
});

function listedFiles(plugin: Plugin, { file: manifest, json, path, value }: Declaration): AgentFile[] {
  const { folder, name } = plugin;
  return [value].flat().flatMap((entry, index) => {
    if (typeof entry !== "string") return [];
    const file = folder.at(entry);
    const missing = (): Skipped => ({
      file,
      kind: "missing",
      reason: entry.includes("*") ? "globs are not expanded" : "there is no such file",
      help: "name each agent file exactly, or remove `agents` so that all of agents/ loads",
      list: { file: manifest, extent: json.valueExtent(Array.isArray(value) ? [...path, index] : path) },
    });
    return [agentFile(file, "plugin", (release) => {
      if (isRefusedOutside(plugin, file, release)) {
        return { file, kind: "outside", reason: "it lies outside the plugin's folder" };
      }
      return file.stat ? load(file, name, file.name, release) : missing();
    })];
  });
}

/** The agents of a plugin, supposing that the release accepts its manifest. */
export const pluginAgents: (plugin: Plugin, release: Release) => LoadedAgents = perRelease((plugin: Plugin, release) =>
  loadAll(pluginAgentFiles(plugin), release)
);

/** The agents that an `agents/` folder gives a plugin of this name, with no manifest to change that. */
export function agentsBelow(folder: Entry, pluginName: string, release: Release): LoadedAgents {
  return loadAll(filesBelow(folder, pluginName), release);
}

/** What the model is told about a plugin agent that has no description. */
export function defaultDescription(pluginName: string): string {
  return `Agent from ${pluginName} plugin`;
}

function filesBelow(folder: Entry, pluginName: string, prefix = ""): AgentFile[] {
  return folder.children.flatMap((file) => {
    const path = prefix + file.name;
    if (file.isFolder && !file.stat?.link) return filesBelow(file, pluginName, `${path}/`);
    if (!file.isFolder && !/\.md$/i.test(file.name)) return [];
    return [
      agentFile(file, "plugin", (release) => whyNotRead(file, path, release) ?? load(file, pluginName, path, release)),
    ];
  });
}

function whyNotRead(file: Entry, path: string, release: Release): Skipped | undefined {
  if (/(^|\/)node_modules\//i.test(path) && release.read(pluginSkipsNodeModules)) {
    return { file, kind: "node-modules", reason: "it lies in a node_modules folder" };
  }
  if (file.stat?.link && release.read(pluginIgnoresLinks)) {
    const help = "put the files themselves here, or make the whole `agents` folder the link";
    return { file, kind: "link", reason: "it is a symbolic link inside a plugin's agents/", help };
  }
  if (!file.name.endsWith(".md") && !release.read(pluginReadsUpperCaseExtension)) {
    return wrongExtension(file);
  }
}

function load(file: Entry, plugin: string, path: string, release: Release): Agent | Skipped {
  if (file.text === undefined) return unreadable(file);
  const { fields } = frontmatterOf(file, release);
  const written = asText(fields.get("name") || "");
  const id = formatId(idFromPath(plugin, path, isOverlong(written, release) ? undefined : written));
  return {
    id,
    scope: "plugin",
    description: describe(fields, release) ?? defaultDescription(plugin),
    fields,
    file,
    plugin,
  };
}

function describe(fields: Fields, release: Release): string | undefined {
  const snakeCase = fields.has("when_to_use") && release.read(pluginReadsSnakeCaseWhenToUse) ? ["when_to_use"] : [];
  return ["description", ...snakeCase, "when-to-use"].map((key) => descriptionText(fields.get(key), release))
    .find((text) => text !== undefined);
}

function descriptionText(value: unknown, release: Release): string | undefined {
  const raw = value ? asText(value) : undefined;
  const clean = typeof value !== "object" && asText(value ?? "").trim() || undefined;
  return raw === clean || release.read(pluginCleansDescription) ? clean : raw;
}
