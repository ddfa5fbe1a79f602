import { doesNotMatch, equal, match } from "node:assert/strict";
import path from "node:path";
import { planEditHook } from "../../core/changes/edit_hook.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../mod.ts";
import { ROOT } from "./cli.ts";

const AGENT = "---\nname: scout\ndescription: Looks.\ntools: Read\n---\nLook.\n";

/**
 * Has a release write a program's file, then a sound agent, a faulty edit of it and a broken hooks file, with the hook of `on-edit --install`.
 * `run` takes a setup, `folder` is `/case` as that release spells it, and the npm package must be built.
 */
export async function assertModelHearsOfItsEdits(run, folder = "/case") {
  const [{ after }] = planEditHook(Entry.open(memorySource({}), "/a.json"), ["node", `${folder}/my tools/muster.cjs`])
    .plan.files;
  const at = (name) => `${folder}/project/${name}`;
  const write = (name, content) => ({ tool: "Write", input: { file_path: at(name), content } });
  const { requests } = await run({
    copy: { "my tools": path.join(ROOT, "dist") },
    files: {
      "my tools/package.json": { type: "module" },
      // A loaded machine, or Wine, may need longer than the hook allows.
      "project/.claude/settings.local.json": after.replace(/"timeout": \d+/, '"timeout": 120'),
      "project/.claude-plugin/plugin.json": { name: "kit" },
    },
    mode: "acceptEdits",
    prompt: "@main",
    script: [{
      when: "@main",
      replies: [
        write("src/main.js", "export {};\n"),
        write("agents/scout.md", AGENT),
        { tool: "Edit", input: { file_path: at("agents/scout.md"), old_string: "Read", new_string: "Raed" } },
        write("hooks/hooks.json", "{ broken"),
      ],
    }],
  });
  const turns = requests.filter(({ rule }) => rule === "@main");
  equal(turns.length, 5);
  equal(turns.flatMap(({ results }) => results).filter(({ error }) => error).length, 0);
  doesNotMatch(turns[2].text, /Muster/);
  match(turns[3].text, /agents\/scout\.md:4:1 error\[tool-unknown\] .*Help: write `Read`/);
  match(turns[4].text, /hooks\/hooks\.json:1:\d+ error\[/);
}
