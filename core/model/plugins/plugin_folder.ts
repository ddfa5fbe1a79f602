import type { Entry } from "../../source/entry.ts";

/** Whether a folder has a plugin manifest. */
export function hasManifest(folder: Entry): boolean {
  return folder.at(".claude-plugin/plugin.json").stat !== undefined;
}

/**
 * Whether a folder that a person named is a plugin. The manifest is optional, so a plugin's layout is enough, unless
 * the folder is a project or a marketplace, where `agents/` may be anything.
 */
export function isPluginFolder(folder: Entry): boolean {
  if (hasManifest(folder)) return true;
  if (folder.name === ".claude" || folder.at(".claude").stat || folder.at(".claude-plugin/marketplace.json").stat) {
    return false;
  }
  return folder.at("hooks/hooks.json").isFile || holdsMarkdown(folder.at("agents")) ||
    holdsMarkdown(folder.at("commands")) ||
    folder.at("skills").children.some((skill) => skill.at("SKILL.md").isFile);
}

function holdsMarkdown(folder: Entry): boolean {
  return folder.children.some((child) =>
    child.isFolder ? !child.stat?.link && holdsMarkdown(child) : /\.md$/i.test(child.name)
  );
}
