import { deepStrictEqual } from "node:assert";
import { hookAnswer } from "../../core/model/hooks/answer.ts";
import { skillHookText } from "../../core/model/hooks/frontmatter_hooks.ts";
import { activeGroups } from "../../core/model/hooks/hooks.ts";
import { handlersForCall } from "../../core/model/hooks/matching.ts";
import { agentHooks } from "../../core/model/hooks/session_hooks.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { askRefusesHeadless } from "../../core/tables/gates/guard.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import { discover } from "../../core/workspace/workspace.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

/** The outputs in a case's folder, each with the exit code that ends its name. */
const answersIn = ({ files }, folder) =>
  Object.entries(files).filter(([path]) => path.startsWith(folder))
    .map(([path, text]) => ({ name: path.slice(folder.length), exitCode: Number(path.at(-1)), text }));
const markOf = ({ command }) => /echo (\S+)/.exec(command)?.[1];
const marksOf = (groups) => groups.flatMap(({ handlers }) => handlers.flatMap((handler) => markOf(handler) ?? []));

replay("hooks/pre-tool-answers", (spec) => (release) => {
  const having = (...decisions) =>
    answersIn(spec, "answers/")
      .filter(({ exitCode, text }) => decisions.includes(hookAnswer("PreToolUse", exitCode, text, release).decision))
      .map(({ name }) => name).join(" ");
  return { allowed: having("allow"), stopped: having("deny", "defer", release.read(askRefusesHeadless) && "ask") };
});

replay(
  "hooks/answers-by-event",
  (spec) => (release) =>
    Object.fromEntries(
      Object.keys(spec.seen[0].value).map((event) => {
        const reaching = answersIn(spec, `answers/${event}/`).filter(({ exitCode, text }) => {
          const { decision, context } = hookAnswer(event, exitCode, exitCode === 0 ? text : "", release);
          return decision === "deny" || context !== undefined;
        });
        return [event, reaching.map(({ name }) => name.slice(0, -2)).join(" ")];
      }),
    ),
);

replay("hooks/handler-values", (spec) => {
  const [root, options] = [caseFolder(spec), caseSession(spec)];
  return (release) => {
    const running = marksOf(
      resolveSession(root, options, release).hooks().loaded.filter(({ event }) => event === "UserPromptSubmit"),
    );
    return options.pluginDirs.map((path) => path.split("/").at(-1)).filter((name) => !running.includes(name)).join(" ");
  };
});

replay("hooks/handler-effects", (spec) => {
  const [root, options] = [caseFolder(spec), caseSession(spec)];
  return (release) =>
    handlersForCall(resolveSession(root, options, release).hooks().loaded, "PreToolUse", "Bash", release)
      // The case's call is `echo hi`.
      .filter(({ condition }) => !condition || condition.specifier.startsWith("echo"))
      .map(({ handler }) => markOf(handler)).sort();
}, ({ fired }) => fired.split(" ").filter((name) => /^if-(?!on-prompt)|^matcher-/.test(name)));

replay("hooks/frontmatter", (spec) => {
  const [root, options] = [caseFolder(spec), caseSession(spec)];
  const { skillFiles } = discover(root);
  return (release) => {
    const { agents, settings } = resolveSession(root, options, release);
    return marksOf([
      ...agents.flatMap((agent) => agentHooks(agent, settings, release)),
      ...skillFiles.flatMap((skill) => activeGroups(skillHookText(skill, release), release)),
    ]).sort();
  };
}, ({ fired }) => fired.split(", ").filter(Boolean).map((line) => line.split(" ")[0]));

Deno.test("an answer carries its reason and new input, or says why it was discarded", () => {
  const answer = (exitCode, value, event = "PreToolUse") =>
    hookAnswer(event, exitCode, typeof value === "string" ? value : JSON.stringify(value), releaseAt("2.1.358"));
  const specific = { hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason: "why" };
  const { decision, reason, updatedInput } = answer(0, { hookSpecificOutput: { ...specific, updatedInput: { a: 1 } } });
  deepStrictEqual([decision, reason, updatedInput], ["ask", "why", { a: 1 }]);
  const request = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "deny" } } };
  deepStrictEqual([answer(0, request, "PermissionRequest").decision, answer(2, "", "PermissionRequest").decision], [
    "deny",
    "none",
  ]);
  deepStrictEqual(
    [
      answer(1, ""),
      answer(0, 'a\n{"decision":"block"}'),
      answer(0, { decision: "no" }),
      answer(0, { block: true }),
      answer(0, "a"),
    ]
      .map(({ discarded }) => discarded?.kind),
    ["exit-code", "not-json", "invalid", "ignored", undefined],
  );
});
