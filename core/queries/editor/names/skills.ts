import { once } from "../../../base/once.ts";
import { BUILTIN_STYLES, builtinStyle, loadStyles } from "../../../model/output_styles/styles.ts";
import { descriptionOf } from "../../../model/skills/fields.ts";
import { skillToPreload } from "../../../model/skills/preload.ts";
import type { Skill } from "../../../model/skills/skill.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { passes } from "../../../tables/releases/spans.ts";
import { newestOf } from "../../../tables/releases/target.ts";
import { styleSetsIn } from "../../../workspace/output_styles.ts";
import { knownSkills, loadedIn } from "../../../workspace/skills.ts";
import { type Context, seenFrom } from "../context.ts";
import type { Names, Term } from "../terms.ts";
import { pluginLoads } from "./agents.ts";
import { definitionIn } from "./definition.ts";

type Select = (skills: readonly Skill[], release: Release) => readonly Skill[] | Skill | undefined;

const treesOf = once((context: Context) =>
  seenFrom(
    context,
    context.workspace.skillTrees,
    ({ plugin, file, files }) => ({ plugin, scope: files[0]?.scope, folder: file.parent ?? file }),
  )
);

function termsFor(context: Context, select: Select): Term[] {
  const found = passes(context.target, (release) => select(knownSkills(treesOf(context), release), release) ?? []);
  const skills = [...found].flatMap(({ value }) => value);
  return [...new Map(skills.map((skill) => [`${skill.id}\0${skill.file.path}`, skill])).values()]
    .map((skill) => skillTerm(skill, context));
}

function skillTerm(skill: Skill, context: Context): Term {
  const { id, kind, scope, file, plugin, content } = skill;
  return {
    name: id,
    kind: "skill",
    what: `A ${scope} ${kind}.`,
    get description() {
      return descriptionOf(skill, newestOf(context.target));
    },
    definition: content ? { file, extent: content.extent } : definitionIn(file),
    has: (release) =>
      treesOf(context).some((tree) =>
        tree.plugin === plugin && loadedIn(tree, release).loaded.some((each) => each.id === id && each.file === file)
      ) && pluginLoads(plugin, context, release),
  };
}

function skillsBy(lookUp: (name: string, context: Context) => Select): Names {
  return {
    all: (context) => termsFor(context, (skills) => skills),
    find: (name, context) => termsFor(context, lookUp(name, context)),
  };
}

/** Where only the exact id of a skill or command will do. */
export const SKILL_IDS: Names = skillsBy((name) => (skills) => skills.find(({ id }) => id === name));

/** For an agent's `skills`. */
export const PRELOADED_SKILLS: Names = skillsBy((name, { plugin }) => (skills, release) =>
  skillToPreload(name, plugin?.name, skills, release)
);

/** The skill that the file itself defines, whatever the name. */
export const OWN_SKILL: Names = {
  ...skillsBy((_, { file }) => (skills) => skills.filter((skill) => skill.file.path === file.path)),
  all: () => [],
};

/** For the `outputStyle` setting. */
export const OUTPUT_STYLES: Names = {
  all(context) {
    const files = seenFrom(context, styleSetsIn(context.workspace).flatMap(({ files }) => files), (style) => ({
      ...style,
      folder: [...style.file.upwards()].find(({ name }) => name === ".claude")?.parent ?? style.file,
    }));
    const term = { kind: "value", page: "output-styles" } as const;
    return [
      ...loadStyles(files, newestOf(context.target)).loaded.map(({ id, file, scope }): Term => ({
        ...term,
        name: id,
        what: `A ${scope} output style.`,
        definition: definitionIn(file),
        has: (release) => loadStyles(files, release).loaded.some((style) => style.id === id),
      })),
      ...BUILTIN_STYLES.map((name): Term => ({
        ...term,
        name,
        what: "A built-in output style.",
        has: (release) => builtinStyle(name, release) !== undefined,
      })),
    ];
  },
};
