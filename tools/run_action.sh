#!/usr/bin/env bash
# The step of action.yml. Inputs arrive in the environment, so that none is read as shell code.
set -euo pipefail

INPUT_TEST=${INPUT_TEST:-true}
for name in strict sync test; do
  variable=INPUT_$(tr '[:lower:]' '[:upper:]' <<<"$name")
  if [ "${!variable}" != true ] && [ "${!variable}" != false ]; then
    echo "::error title=Muster::The input \"$name\" must be true or false"
    exit 2
  fi
done

# Found from the action's folder, where the checked repository's npm settings have no say.
deno=$(cd "$GITHUB_ACTION_PATH" && npx -y deno@2.9.6 eval --no-config 'console.log(Deno.execPath())')
muster() {
  "$deno" run -A --quiet --frozen --config "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/generator/main.ts" "$@"
}

dir=${INPUT_DIR:-.}
[[ $dir != -* ]] || dir=./$dir

has() { [ -n "$(find -H "$dir" -name node_modules -prune -o -name "$1" -print -quit)" ]; }

shared=(--format=github)
[ -z "$INPUT_TARGET" ] || shared+=("--target=$INPUT_TARGET")
flags=("${shared[@]}")
[ "$INPUT_STRICT" = false ] || flags+=(--strict)
[ -z "$INPUT_BASELINE" ] || flags+=("--baseline=$INPUT_BASELINE")
# For the first push of a branch, GitHub gives zeros as the commit before.
[[ $INPUT_BASE =~ ^0*$ ]] || flags+=("--base=$INPUT_BASE")
[[ ${INPUT_SINCE:-} =~ ^0*$ ]] || flags+=("--since=$INPUT_SINCE")

status=0
muster check "${flags[@]}" "$dir" || status=$?
if [ "$status" -le 1 ] && [ "$INPUT_TEST" = true ] && has muster.test.yaml; then
  muster test "${shared[@]}" "$dir" || status=$?
fi
if [ "$status" -gt 1 ] || [ "$INPUT_SYNC" = false ]; then exit "$status"; fi

if ! has muster.yaml; then
  echo "There is no muster.yaml, so there are no derived files to compare."
  exit "$status"
fi

# A difference quotes the repository's files, whose lines must not be taken for workflow commands.
token=$("$deno" eval --no-config 'console.log(crypto.randomUUID())')
drift=0
echo "::stop-commands::$token"
muster sync --check "$dir" 2>&1 || drift=$?
echo "::$token::"
if [ "$drift" -eq 1 ]; then
  echo '::error title=Muster::Derived files are out of date: run "muster sync" and commit the result'
  printf '\n## muster sync --check\n\n%s\n' 'Derived files are out of date: run "muster sync" and commit the result.' \
    >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
fi
exit $((drift > status ? drift : status))
