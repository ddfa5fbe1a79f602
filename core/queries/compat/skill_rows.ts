import { forkOf } from "../../model/skills/fork.ts";
import type { SkillFile } from "../../model/skills/skill.ts";
import { offer } from "../../model/skills/skills.ts";
import { RELEASES } from "../../tables/releases/list.ts";
import { Release } from "../../tables/releases/release.ts";
import { loadedIn, type SkillTree } from "../../workspace/skills.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Outcome } from "./matrix.ts";
import { inactive, type Subject } from "./subject.ts";

/** A row for each skill and command, named by its id on the newest release. */
export function skillRows({ skillTrees }: Workspace): Subject[] {
  return skillTrees.flatMap((tree) =>
    tree.files.map((found): Subject => {
      const { kind, file, plugin, content } = found;
      const newest = found.load(new Release(RELEASES.length - 1));
      const name = "id" in newest ? newest.id : kind === "skill" ? file.parent!.name : file.name;
      return { kind, name, file, extent: content?.extent, plugin, at: (release) => outcome(found, tree, release) };
    })
  );
}

function outcome(found: SkillFile, tree: SkillTree, release: Release): Outcome {
  const skill = found.load(release);
  if (!("id" in skill)) return inactive(`skipped: ${skill.reason}`);
  if (loadedIn(tree, release).notLoaded.some(({ file }) => file === skill.file)) {
    return inactive("skipped: another skill or command has the same name");
  }
  const { id, invocable, modelInvocable } = offer(skill, [], release);
  return {
    active: true,
    status: "loads",
    facts: {
      id,
      "listed as a slash command": invocable ? "yes" : "no",
      "listed for Claude": modelInvocable ? "yes" : "no",
      "runs in": forkOf(skill, release).outcome === "forked" ? "a subagent" : "the main conversation",
    },
  };
}
