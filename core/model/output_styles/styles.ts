import { once } from "../../base/once.ts";
import { asText } from "../../base/values.ts";
import type { Entry } from "../../source/entry.ts";
import { orTarget } from "../../tables/gates/or_target.ts";
import { conciseStyleBuiltIn, pluginStylesLoad } from "../../tables/gates/output_styles.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { ConfigFolder } from "../config_folder.ts";
import type { Loaded, NotLoaded } from "../not_loaded.ts";
import { frontmatterOf } from "../parsed.ts";
import { declaredPaths, manifestDeclaration } from "../plugins/declared.ts";
import type { Plugin } from "../plugins/plugin.ts";
import { foldersFrom } from "../subfolders.ts";

const FOLDER = "output-styles";

/** The key with which a style keeps Claude Code's instructions for coding. */
export const KEEP = "keep-coding-instructions";

/** The key with which a plugin's style applies whatever `outputStyle` says. */
export const FORCE = "force-for-plugin";

/** The styles that are built into the newest release. */
export const BUILTIN_STYLES: readonly string[] = ["default", "Explanatory", "Learning", "Proactive", "Concise"];

/** A file that is meant as an output style. */
export interface StyleFile {
  readonly file: Entry;
  readonly scope: ConfigFolder["scope"] | "plugin";
  readonly plugin?: Plugin;
  /** Set when it lies in `output-styles/`, and the plugin names other paths in place of that folder. */
  readonly replaced?: boolean;
}

/** An output style that can be selected. */
export interface OutputStyle extends StyleFile {
  /** What `outputStyle` must say to select it: its `name` or its file's, after `PLUGIN:` in a plugin. */
  readonly id: string;
  /** It applies whenever its plugin is enabled, whatever `outputStyle` says. */
  readonly forced: boolean;
}

/** Output styles, and the files that give none. */
export type LoadedStyles = Loaded<OutputStyle, "replaced" | "too-new" | "shadowed">;

/** The style files of a plugin. */
export const pluginStyleFiles: (plugin: Plugin) => readonly StyleFile[] = once((plugin: Plugin) => {
  const declared = declaredPaths(plugin, "outputStyles");
  const isReplaced = declared.length > 0 && manifestDeclaration(plugin, "outputStyles") !== undefined;
  const named = new Set(declared.flatMap(markdownAt));
  return [...new Set([...named, ...markdownAt(plugin.folder.at(FOLDER))])]
    .map((file) => ({ file, scope: "plugin", plugin, replaced: isReplaced && !named.has(file) }));
});

/** The style files of a project, a user or managed policy. */
export function styleFilesIn({ scope, folder }: ConfigFolder): StyleFile[] {
  return markdownAt(folder.at(scope === "managed" ? `.claude/${FOLDER}` : FOLDER)).map((file) => ({ file, scope }));
}

/** What a release makes of style files, which are given strongest first. */
export function loadStyles(files: readonly StyleFile[], release: Release): LoadedStyles {
  const winners = new Map<string, OutputStyle>();
  const notLoaded: NotLoaded<"replaced" | "too-new" | "shadowed">[] = [];
  for (const style of files) {
    const { file, plugin } = style;
    if (plugin && !release.read(pluginStylesLoad)) {
      notLoaded.push({
        file,
        kind: "too-new",
        reason: "this release takes no output styles from plugins",
        help: orTarget("move it to a project", pluginStylesLoad),
      });
    } else if (style.replaced) {
      const reason = `the plugin's \`outputStyles\` replaces the folder ${FOLDER}/`;
      notLoaded.push({ file, kind: "replaced", reason, help: `add \`./${FOLDER}/\` to \`outputStyles\`` });
    } else {
      const loaded = styleOf(style, release);
      const winner = winners.get(loaded.id);
      if (!winner) winners.set(loaded.id, loaded);
      else if (winner.file !== file) {
        const reason = `the ${winner.scope} style in ${winner.file.name} has the same name`;
        notLoaded.push({ file, kind: "shadowed", reason, help: "give one of them another `name`" });
      }
    }
  }
  return { loaded: [...winners.values()], notLoaded };
}

/** The built-in style with this name, in any case, if the release has one. */
export function builtinStyle(name: string, release: Release): string | undefined {
  const found = BUILTIN_STYLES.find((each) => each.toLowerCase() === name.toLowerCase());
  return found === "Concise" && !release.read(conciseStyleBuiltIn) ? undefined : found;
}

function styleOf(style: StyleFile, release: Release): OutputStyle {
  const { file, plugin } = style;
  const { fields } = frontmatterOf(file, release);
  const name = asText(fields.get("name") || file.name.slice(0, -".md".length));
  return {
    ...style,
    id: plugin ? `${plugin.name}:${name}` : name,
    forced: plugin !== undefined && asText(fields.get(FORCE)) === "true",
  };
}

function markdownAt(place: Entry): Entry[] {
  const entries = place.isFolder ? [...foldersFrom(place)].flatMap(({ children }) => children) : [place];
  return entries.filter(({ name }) => name.endsWith(".md")).filter(({ isFile }) => isFile);
}
