import { deepStrictEqual } from "node:assert";
import { withHandler } from "../../../core/lint/rules/hooks/_hooks.ts";
import { found } from "../../support/findings.ts";

const RUNNERS = { sh: "sh", py: "uv run", js: "node" };

/** The hook rules that report a script of a project, or an inline command. */
function rules(language, text, { event = "PreToolUse", target = "2.1.358", ending = "", ...handler } = {}) {
  const path = `.claude/hooks/a.${language}`;
  const files = language === "inline" ? withHandler({ command: text, ...handler }, event) : {
    ...withHandler({ command: `${RUNNERS[language]} "$CLAUDE_PROJECT_DIR/${path}"${ending}`, ...handler }, event),
    [path]: `${text}\n`,
  };
  return found(files, { target }).map((line) => line.split(" ")[1]).filter((rule) => rule.startsWith("hook"));
}

function table(rule, reported, sound) {
  Deno.test(`${rule} reports each kind of its fault`, () => {
    for (const row of reported) deepStrictEqual(rules(...row), [rule], row[1]);
  });
  Deno.test(`${rule} leaves scripts alone that work, or whose intent is not plain`, () => {
    for (const row of sound) deepStrictEqual(rules(...row), [], row[1]);
  });
}

const GUARD = 'if grep -q deploy; then\n  echo "Blocked" >&2\n  exit 2\nfi';

table("hook-cannot-block", [
  ["sh", GUARD.replace("exit 2", "exit 1")],
  ["sh", 'if grep -q deploy; then\n  echo "Ask the release manager" >&2\n  exit 1\nfi'],
  ["sh", "if ! make test; then\n  exit 1 # block the stop\nfi", { event: "Stop" }],
  ["sh", GUARD, { async: true }],
  ["sh", GUARD, { ending: " || true" }],
  ["sh", GUARD, { event: "PermissionRequest" }],
  ["sh", GUARD, { event: "SessionStart" }],
  ["py", 'if "rm -rf" in command:\n    print("Not allowed", file=sys.stderr)\n    sys.exit(1)'],
  ["js", "if (/deploy/.test(command)) process.exit(1);"],
  ["inline", "grep -q deploy && exit 1 || exit 0"],
  ["inline", "case $(cat) in *.env*) echo Denied >&2; exit 3;; esac"],
], [
  ["sh", GUARD],
  ["sh", GUARD.replace("exit 2", "exit 1"), { ending: " || exit 2" }],
  ["sh", `command -v jq || { echo "jq is missing" >&2; exit 1; }\n${GUARD}`],
  ["sh", `${GUARD}\ncd /tmp || exit 1`],
  ["sh", 'if grep -q TODO; then\n  echo "Warning: a TODO" >&2\n  exit 1\nfi'],
  ["sh", "# Blocks deploys.\nset -e\ncd /tmp || exit 1"],
  ["sh", "if grep -q error; then exit 1; fi", { event: "PostToolUse" }],
  ["sh", `if grep -q x; then\n  echo '{"decision":"block","reason":"Blocked"}'\n  exit 1\nfi`],
  ["py", 'try:\n    data = json.load(sys.stdin)\nexcept ValueError:\n    print("Rejected input")\n    sys.exit(1)'],
  ["py", 'if "x" in command:\n    # Exit code 1 shows this to the user and does not block\n    sys.exit(1)'],
]);

const inside = (members, event = "PreToolUse") => `{"hookSpecificOutput": {"hookEventName": "${event}", ${members}}}`;
const DENY = inside('"permissionDecision": "deny"');

table("hook-answer-discarded", [
  ["sh", `echo '{"permissionDecision":"deny"}'`],
  ["sh", 'echo "{\\"decision\\": \\"deny\\", \\"reason\\": \\"$why\\"}"'],
  ["sh", `cat <<EOF\n{\n  "hookSpecificOutput": {\n    "permissionDecision": "deny"\n  }\n}\nEOF`],
  ["sh", `jq -n --arg r "$r" '{hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "block"}}'`],
  ["sh", `echo '${DENY}' >&2\nexit 0`],
  ["sh", `echo '${DENY}'`, { event: "PostToolUse" }],
  ["sh", `echo '${DENY}'`, { event: "PermissionRequest" }],
  ["sh", `echo '{"decision":"deny"}'\nexit 2`, { target: "2.1.112" }],
  ["sh", `echo '{"error":"no"}'\nexit 2`, { target: "2.1.62" }],
  ["sh", `printf '%s\\n' '{"additionalContext":"Use pnpm"}'`, { event: "SessionStart" }],
  ["py", 'print(json.dumps({"block": True, "message": f"No {name}"}))'],
  ["py", 'out = {\n    "permissionDecision": choice,\n}\nprint(json.dumps(out))'],
  ["py", 'json.dump({"continue": False}, sys.stdout)'],
  ["js", "console.log(JSON.stringify({ decision: 'allow', reason }));"],
  ["js", `process.stdout.write(JSON.stringify(${inside('decision: "block"', "Stop")}));`, { event: "Stop" }],
  ["inline", `echo '{"action":"block"}'`],
], [
  ["sh", `echo '${DENY}'`],
  ["sh", `echo '{"decision":"block","reason":"No"}'`],
  ["sh", `echo '{"decision":"deny"}' >&2\nexit 2`],
  ["sh", `echo '{"decision":"deny"}'\nexit 2`],
  ["sh", `echo '{"decision":"deny"}' >> log.jsonl`],
  ["sh", `x=$(echo '{"decision":"deny"}')`],
  ["sh", `# echo '{"decision":"deny"}'`],
  ["sh", `printf '{"decision":"%s"}' "$d"`],
  ["sh", `if [ -n "$CURSOR" ]; then\necho '{"permission":"deny"}'\nelse\necho '${DENY}'\nfi`],
  [
    "sh",
    `[ "$(jq -r .hook_event_name)" = SessionStart ] && echo '${inside('"additionalContext": "x"', "SessionStart")}'`,
  ],
  ["py", 'out = {"hookSpecificOutput": {}}\nout["hookSpecificOutput"]["hookEventName"] = name\nprint(json.dumps(out))'],
  ["py", 'json.dump({"decision": "deny"}, log)'],
  ["py", 'print(json.dumps({"decision": choice}))\nsys.exit(2)', { target: "2.1.62" }],
  ["py", 'print(json.dumps({"hookSpecificOutput": {**base, "permissionDecision": "deny"}}))'],
  ["js", "console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, permissionDecision } }));"],
]);

table("hook-variable-unset", [
  ["sh", 'echo "$CLAUDE_TOOL_INPUT" | grep -q deploy && exit 2'],
  ["sh", 'echo "${TOOL_INPUT:-}" | jq -r .command'],
  ["sh", 'command="$1"\ncase $command in rm*) exit 2;; esac'],
  ["sh", "command=$(jq -r '.command')"],
  ["sh", 'echo "export A=1" >> "$CLAUDE_ENV_FILE"'],
  ["py", 'call = json.loads(os.environ.get("CLAUDE_TOOL_INPUT", "{}"))'],
  ["js", "const path = process.env.CLAUDE_FILE_PATH;"],
  ["sh", 'path="${1:-}"'],
  ["inline", "prettier --write $CLAUDE_FILE_PATHS"],
  ["inline", "prettier --write {{tool_input.file_path}}"],
  ["inline", 'prettier --write "$FILE"'],
  ["inline", 'sh "$CLAUDE_PROJECT_ROOT/a.sh"'],
  ["inline", "curl ${user_config.url}"],
], [
  ["sh", 'TOOL_INPUT=$(cat)\necho "$TOOL_INPUT"'],
  ["sh", "path=${CLAUDE_FILE_PATH:-$(jq -r .tool_input.file_path)}"],
  ["sh", '. ./lib.sh\necho "$TOOL_NAME"'],
  ["sh", 'echo "${CLAUDE_SESSION_ID:-none} ${CLAUDE_PROJECT_ROOT:-.} $CLAUDE_HOOK_DEBUG"'],
  ["sh", 'folder="${1:-.}"'],
  ["sh", 'mode="$1"', { ending: " strict" }],
  ["sh", 'echo "export A=1" >> "$CLAUDE_ENV_FILE"', { event: "SessionStart" }],
  ["inline", 'FILE=$(jq -r .tool_input.file_path); prettier "$FILE"'],
  ["inline", 'jq -r .tool_input.file_path | { read -r file_path; prettier "$file_path"; }'],
  ["inline", "curl ${user_config.url}", { target: "2.1.112" }],
]);

Deno.test("a script made to be slow to read is read without a finding", () => {
  for (const piece of ["echo '{", "print(json.dumps(a))", "exit 0 ", '"""\n', "jq -n ", "$A", " \n"]) {
    for (const language of ["sh", "py"]) deepStrictEqual(rules(language, piece.repeat(90_000 / piece.length)), []);
  }
});
