import { deepStrictEqual, match, ok } from "node:assert";
import { DEFAULT_POLICY } from "../../../core/generate/default_policy.ts";
import { EVERYDAY_PROGRAMS } from "../../../core/tables/everyday_commands.ts";
import { check } from "../../../mod.ts";
import { followAdvice } from "../../support/advice.ts";
import { found, sourceOf } from "../../support/findings.ts";

const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const bash = (...patterns) => patterns.map((pattern) => `Bash(${pattern})`);
const findings = (permissions, rule = undefined, target = "2.1.358") =>
  check(sourceOf({ [SETTINGS]: { permissions } }), { target }).findings
    .filter((finding) => !rule || finding.rule === `permission-${rule}`);
const slipOf = (permissions) =>
  findings(permissions, "sidestepped").map(({ message }) => /does not match `(.*?)`/.exec(message)[1]);

Deno.test("permission-sidestepped shows the call that gets past a rule", () => {
  const rows = [
    [["git push --force*"], "git push *", "git push origin main --force"],
    [["git push * --force"], "git push *", "git push --force origin main"],
    [["git push* --force*"], "git push *", "git push -f origin main"],
    [["git push* --force*", "git push* -f*"], "git push *", "git push -uf origin main"],
    [["git push --force*", "git push -f*"], "git push *", "git push origin main --force"],
    [["git push:*"], "git:*", "git -C api push origin main"],
    [["git push"], "git push *", "git push origin main"],
    [["rm -rf *"], "rm *", "rm -fr build"],
    [["npm install:*"], "npm:*", "npm i lodash"],
    [["kubectl delete *"], "kubectl *", "kubectl -n prod delete pod api"],
    [["docker run --privileged*"], "docker run *", "docker run --rm --privileged alpine"],
    [["terraform destroy*"], "terraform *", "terraform -chdir=infra destroy"],
    [["gh api* -X DELETE*"], "gh api *", "gh api --method DELETE repos/acme/app"],
    [["chmod 777 *"], "chmod *", "chmod -R 777 build"],
    [["shipit deploy --prod*"], "shipit *", "shipit deploy NAME --prod"],
  ];
  for (const [rules, allowed, slip] of rows) {
    for (const list of ["deny", "ask"]) {
      deepStrictEqual(slipOf({ [list]: bash(...rules), allow: bash(allowed) }), [slip], `${list} ${rules}`);
    }
  }
});

Deno.test("permission-sidestepped is silent where the other spelling needs a person", () => {
  const deny = bash("git push --force*");
  deepStrictEqual(slipOf({ deny }), []);
  deepStrictEqual(slipOf({ deny, allow: bash("git status") }), []);
  deepStrictEqual(slipOf({ deny, allow: bash("git *"), ask: bash("git push*", "git -* push*") }), []);
  deepStrictEqual(slipOf({ deny: bash("curl:*", "sudo *"), allow: ["Bash"] }), []);
});

Deno.test("permission-sidestepped needs no allow rule where the other spelling is read-only", () => {
  deepStrictEqual(slipOf({ deny: bash("git log --all*") }).length, 1);
});

Deno.test("the settings files of one project count together, and those of two do not", () => {
  const [denying, allowing] = [{ deny: bash("git push --force*") }, { allow: bash("git push *") }];
  const lines = (path) => found({ [SETTINGS]: { permissions: denying }, [path]: { permissions: allowing } });
  deepStrictEqual(lines(LOCAL), [`warning permission-sidestepped ${SETTINGS}:4`]);
  deepStrictEqual(lines(`api/${SETTINGS}`), []);
});

Deno.test("the rules that permission-sidestepped advises clear it and bring no finding, for every known flag", () => {
  const patterns = [
    ...["rm -rf *", "rm -Rf build", "rm -rfv *", "git clean -fdx*", "git push * main", "git push origin main*"],
    ...["git push --force origin main", "git push origin main -f:*", "git push* +*", "aws ec2 delete-*"],
  ];
  for (const [program, { commands }] of EVERYDAY_PROGRAMS) {
    for (const [name, { flags = [] }] of Object.entries(commands)) {
      const words = flags.map((entry) => entry.replace(/ .*[^=]$/, "").replace(/ .*=$/, " value"));
      patterns.push(...["", ...words].map((word) => `${[program, name, word].filter(Boolean).join(" ")} *`));
    }
  }
  let attempts = 0;
  for (const pattern of patterns) {
    const source = sourceOf({ [SETTINGS]: { permissions: { deny: bash(pattern), allow: ["Bash"] } } });
    const advice = followAdvice(source, { target: "2.1.358" }, ({ rule }) => rule === "permission-sidestepped");
    deepStrictEqual(advice.faults, [], pattern);
    attempts += advice.attempts;
  }
  ok(attempts > patterns.length * 0.8, `${attempts} of ${patterns.length}`);
});

Deno.test("advice on --force leaves --force-with-lease as it is", () => {
  const ask = bash("git push* --force-with-lease*");
  const source = sourceOf({
    [SETTINGS]: { permissions: { deny: bash("git push -f *"), ask, allow: bash("git push *") } },
  });
  deepStrictEqual(followAdvice(source, { target: ">=2.1.85" }), { attempts: 1, faults: [] });
});

Deno.test("the default policy has no finding, also when git is allowed", () => {
  const { deny, ask } = DEFAULT_POLICY;
  for (const allow of [[], bash("git *"), bash("git push *")]) {
    deepStrictEqual(findings({ deny, ask, allow }, undefined, ">=2.1.85").map(({ message }) => message), []);
  }
});

Deno.test("permission-shadowed needs one stricter rule that covers every call", () => {
  const rows = [
    ["Bash(aws:*)", "Bash(aws s3 ls *)", true],
    ["Bash", "Bash(make)", true],
    ["Bash(*deploy*)", "Bash(make deploy:*)", true],
    ["Bash(git push *)", "Bash(git push *)", true],
    ["Bash(git push *)", "Bash(git *)", false],
    ["Bash(git push)", "Bash(git push:*)", false],
    ["Bash(* push *)", "Bash(git push *)", false],
    ["Bash(make:*)", "Bash(make*)", false],
    ["Read(.env.*)", "Read(.env.example)", true],
    ["Edit(docs/**)", "Edit(docs/api/**)", true],
    ["Edit(/docs/*.md)", "Edit(/docs/**/*.md)", false],
    ["Edit(/*.md)", "Edit(*.md)", false],
    ["Read(docs/**)", "Edit(docs/**)", false],
    ["WebFetch(domain:*.example.com)", "WebFetch(domain:api.example.com)", true],
    ["WebFetch(domain:example.com)", "WebFetch(domain:api.example.com)", false],
    ["mcp__db", "mcp__db__query", true],
    ["mcp__db__query", "mcp__db", false],
  ];
  for (const [strict, lax, isShadowed] of rows) {
    for (const [first, second] of [["deny", "allow"], ["deny", "ask"], ["ask", "allow"]]) {
      const { length } = findings({ [first]: [strict], [second]: [lax] }, "shadowed");
      deepStrictEqual(length, Number(isShadowed), `${first} ${strict}, ${second} ${lax}`);
    }
  }
});

Deno.test("permission-shadowed minds exceptions, personal rules and rules that a release ignores", () => {
  const deny = ["Read(.env.*)", "Read(!.env.example)"];
  deepStrictEqual(findings({ deny, allow: ["Read(.env.example)", "Read(.env.*)"] }, "shadowed"), []);
  const [strict, lax] = [{ permissions: { deny: bash("make:*") } }, { permissions: { allow: bash("make all") } }];
  deepStrictEqual(found({ [LOCAL]: strict, [SETTINGS]: lax }), []);
  deepStrictEqual(found({ [LOCAL]: lax, [SETTINGS]: strict }), [`note permission-shadowed ${LOCAL}:4`]);
  const [{ releases }] = findings({ deny: ["mcp__*"], allow: ["mcp__db"] }, "shadowed", ">=2.1.85");
  deepStrictEqual(releases[0].from, "2.1.166");
});

Deno.test("permission-allows-any-code warns where the policy has a restriction to lose", () => {
  const severities = (permissions) => findings(permissions, "allows-any-code").map(({ severity }) => severity);
  const deny = ["Read(.env)"];
  for (const rule of bash("python *", "python3.12:*", ".venv/bin/python*", "npx *", "sh -c *", "xargs *", "uv run:*")) {
    deepStrictEqual(
      [severities({ allow: [rule], deny }), severities({ allow: [rule] })],
      [["warning"], ["note"]],
      rule,
    );
  }
  deepStrictEqual(severities({ allow: bash("python -m pytest *", "npx tsc *", "python", "shellcheck *"), deny }), []);
  deepStrictEqual(severities({ allow: bash("python *"), ask: bash("python -c *") }), []);
  deepStrictEqual([severities({ allow: ["Bash"], deny }), severities({ allow: ["Bash"] })], [["note"], []]);
});

Deno.test("permission-never-matches covers domains with a path or port, and mistaken allow rules", () => {
  const severities = (permissions) => findings(permissions).map(({ severity, rule }) => `${severity} ${rule}`);
  for (const rule of ["WebFetch(domain:example.com/admin)", "WebFetch(domain:localhost:3000)"]) {
    deepStrictEqual(severities({ deny: [rule] }), ["warning permission-never-matches"], rule);
  }
  for (const rule of [...bash("cd * && make *", "npm:run *"), "Edit($HOME/notes/**)"]) {
    deepStrictEqual(severities({ allow: [rule] }), ["note permission-never-matches"], rule);
    deepStrictEqual(found({ [LOCAL]: { permissions: { allow: [rule] } } }), []);
  }
  deepStrictEqual(severities({ allow: [...bash("make && make test"), "WebFetch(domain:example.com)"] }), []);
  match(findings({ deny: ["WebFetch(domain:example.com/admin)"] })[0].help, /^write `WebFetch\(domain:example.com\)`/);
});
