import { applyEdits } from "../../core/base/edit.ts";
import { skillListing } from "../../core/model/context/skill_listing.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { whyIgnored } from "../../core/model/skills/fields.ts";
import { inlineCommands, whyRefused } from "../../core/model/skills/inline_shell.ts";
import { replacesBuiltin } from "../../core/model/skills/skills.ts";
import { argumentPlaceholders, removesUnmatched, whyNotSubstituted } from "../../core/model/skills/substitution.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

function sessionOf(spec) {
  const [folder, options] = [caseFolder(spec), caseSession(spec)];
  return (release) => {
    const session = { ...resolveSession(folder, options, release), env: options.env };
    const skills = session.skills();
    return { loaded: skills.loaded, lines: skillListing(skills, session, release).parts };
  };
}

// The case's own expression reads what the model predicts, as if a release had sent it.
replay("skills/loading", (spec) => {
  const [session, observe] = [sessionOf(spec), new Function("r", `return ${spec.observe}`)];
  return (release) => {
    const { loaded, lines } = session(release);
    const typed = loaded.filter((skill) => replacesBuiltin(skill, release)).map(({ file }) => file.text);
    return observe({
      init: { slash_commands: loaded.filter(({ invocable }) => invocable).map(({ id }) => id) },
      requests: [{ text: [...lines.map(({ text }) => text), ...typed].join("") }],
    });
  };
});

const NUMBERED = ["price", "span", "quoted"];
const SHELL = ["shell", "shellfence", "shellspan", "shellglued", "shellbang", "shellbang2", "shellblock"];
const REFUSABLE = ["shellask", "shellsnake", "shellsubst"];
const WITH_VARIABLES = ["vars", "cvars", "pvars", "pcvars"];

replay("skills/invoking", (spec) => {
  const session = sessionOf(spec);
  return (release) => {
    const { loaded, lines } = session(release);
    const named = (name) => loaded.find(({ id }) => id.split(":").at(-1) === name);
    const edited = (name, edits) => /\| ([^]*) >>/.exec(applyEdits(named(name).file.text, edits(named(name).file)))[1];
    const withArguments = (words) => (file) =>
      argumentPlaceholders(file, release).filter(({ index }) => index in words || removesUnmatched(release))
        .map((place) => ({ ...place, text: words[place.index] ?? "" }));
    const withOutput = (file) => inlineCommands(file, release).map((place) => ({ ...place, text: "ran" }));
    const isRefused = (skill) =>
      inlineCommands(skill.file, release).some((command) => whyRefused(command, skill, [], release));
    const substituted = (skill) =>
      [...skill.file.text.matchAll(/\$\{(\w+)\}/g)]
        .map(([, name]) => whyNotSubstituted(skill, name, release) ? "-" : "y").join("");
    return {
      numbered: NUMBERED.map((name) => edited(name, withArguments(["one", "two"]))),
      escaped: !edited("escape", withArguments(["one", "two"])).split(" ")[1].includes("two"),
      unmatched: edited("noargs", withArguments([])).includes("$1"),
      shell: SHELL.map((name) => edited(name, withOutput)),
      refused: [...SHELL, ...REFUSABLE].filter((name) => isRefused(named(name))),
      variables: WITH_VARIABLES.map((name) => substituted(named(name))),
      readDenied: !whyIgnored(named("without"), "disallowed-tools", release),
      listingFits: lines.every(({ cut }) => !cut),
    };
  };
}, ({ text, readDenied, listingFits }) => ({
  numbered: NUMBERED.map((name) => text[name]),
  escaped: !text.escape.split(" ")[1].includes("two"),
  unmatched: text.noargs.includes("$1"),
  shell: SHELL.map((name) => text[name]),
  refused: [...SHELL, ...REFUSABLE].filter((name) => !(name in text)),
  // The last two have no braces, and are never substituted.
  variables: WITH_VARIABLES.map((name) => text[name].replace(/--$/, "")),
  readDenied,
  listingFits,
}));
