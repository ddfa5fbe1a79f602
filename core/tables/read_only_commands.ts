// The commands that run with no rule. Every entry was tried on real releases; docs/evidence.md has the method.
import type { BehaviourName } from "./call_behaviours.ts";

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

/** Commands that count as read-only whatever their flags. */
export const READ_ONLY_PROGRAMS: ReadonlySet<string> = new Set([
  ...words(`
    basename cal cat cmp column comm cut df diff dirname du echo expand expr false fmt fold free getconf groups head
    hexdump id info locale ls nl nproc numfmt od paste pr pyright readlink realpath rev seq sleep stat strings tac tail
    test tr true tsort type uname unexpand uptime wc which [ [[
  `),
  ...["docker ps", "docker images", "npm list", "pip list"],
]);

/** Commands that count as read-only in just this spelling. */
export const READ_ONLY_LINES: ReadonlySet<string> = new Set(
  "pwd, whoami, alias, arch, ip addr, node -v, node --version, python --version, python3 --version, claude -h, claude --help"
    .split(", "),
);

/** What a flag of a read-only command was seen to be. */
export type FlagKind = "switch" | "takes a value" | "needs approval";

/** `=` marks a flag that takes a value, and `!` one with which the command needs approval. */
const FLAGS: Readonly<Record<string, string>> = {
  "git status": `
    -s -b -v --short --branch --porcelain --long --verbose --ignored --column --no-column --ahead-behind
    --no-ahead-behind --renames --no-renames -u= --untracked-files= --ignore-submodules= !-z !--show-stash`,
  "git log": `
    -p -s --oneline --graph --decorate --no-decorate --relative-date --all --branches --tags --remotes --reverse
    --first-parent --merges --no-merges --follow --abbrev-commit --source --topo-order --date-order --left-right
    --cherry-pick --cherry-mark --ancestry-path --full-history --walk-reflogs --no-walk --pickaxe-regex --pickaxe-all
    --boundary --stat --numstat --shortstat --name-only --name-status --patch --no-patch --color --no-color
    --no-ext-diff -n= -S= -G= --date= --since= --after= --until= --before= --author= --committer= --grep= --max-count=
    --skip= --diff-filter= --format= --pretty= !-u !-L !-i !-E !-P !-F !-w !-M !-g !-m !-c !--simplify-by-decoration
    !--show-signature !--not !--invert-grep !--regexp-ignore-case !--all-match !--parents !--count !--raw !--summary
    !--word-diff !--abbrev !--unified !--no-renames`,
  "git diff": `
    -p -u -M -C -R -B -D -s -l --stat --numstat --shortstat --name-only --name-status --color --no-color --word-diff
    --color-words --no-renames --no-ext-diff --summary --dirstat --patch-with-stat --full-index --ignore-all-space
    --ignore-space-change --ignore-blank-lines --find-renames --minimal --patience --histogram --binary --check
    --exit-code --quiet --cached --staged --no-index --ignore-space-at-eol --function-context -S= -G= -O=
    --diff-filter= --abbrev= --diff-algorithm= --relative= --word-diff-regex= !-U !-w !-b !-z !-r !--patch !--no-patch
    !--raw !--compact-summary !--unified !--merge-base !--submodule !--output !--no-prefix !--ext-diff`,
  "git show": `
    -s -p -m --stat --numstat --shortstat --name-only --name-status --patch --no-patch --color --no-color --word-diff
    --color-words --no-ext-diff --raw --quiet --oneline --abbrev-commit --decorate --first-parent --graph
    --diff-filter= --date= --format= --pretty= !-q !-U !-w !-n !--no-renames !--summary !--compact-summary !--dirstat
    !--patch-with-stat !--unified !--abbrev !--full-index !--ignore-all-space !--ignore-space-change
    !--ignore-blank-lines !--find-renames !--minimal !--patience !--histogram !--diff-algorithm !--relative !--binary
    !--check !--exit-code !--show-signature !--no-notes`,
  "git branch": `
    -a -r -l -v -i --all --remotes --list --verbose --show-current --merged --no-merged --color --no-color --column
    --no-column --no-abbrev --ignore-case --contains= --no-contains= --points-at= --sort= !--format !-d !-D !-m !-M
    !-c !-f !-u !-q !--abbrev !--delete !--set-upstream-to`,
  "git tag": `
    -l -i --list --column --ignore-case -n= --contains= --no-contains= --merged= --no-merged= --points-at= --sort=
    --format= !-d !-a !-m !-s !-f`,
  "git blame": `
    -w -M -C -e -l -s -t -n -p -f --porcelain --line-porcelain --show-email --show-name --show-number --root
    --incremental -L= --date= --ignore-rev= --ignore-revs-file= --abbrev= !-b !-c !--since`,
  "git grep": `
    -n -i -l -L -c -w -v -E -F -P -G -h -H -o -q --cached --untracked --line-number --ignore-case --count
    --files-with-matches --heading --break --color --no-color --and --or --not --no-index --extended-regexp
    --fixed-strings --word-regexp -e= -A= -B= -C= --max-depth= !-I !-W !-p !-f !--name-only`,
  "git ls-files": `
    -c -d -m -o -i -s -k -u -t -v -z --cached --deleted --modified --others --ignored --stage --unmerged
    --exclude-standard --error-unmatch --full-name --directory --eol --recurse-submodules -x= --exclude=`,
  "git rev-parse": `
    --abbrev-ref --verify --show-toplevel --git-dir --git-common-dir --is-inside-work-tree --is-bare-repository
    --show-prefix --show-cdup --symbolic --symbolic-full-name --absolute-git-dir --is-shallow-repository --short= !-q
    !--quiet !--git-path`,
  "git rev-list": `
    --count --all --reverse --first-parent --no-merges --merges --oneline --branches --tags --remotes --abbrev-commit
    -n= --max-count= --since= --until= --author= --max-parents= --grep= !--left-right !--objects !--parents`,
  "git describe": `
    --tags --always --dirty --long --exact-match --contains --abbrev= --match= --exclude= !--all !--first-parent`,
  "git shortlog": `
    -s -n -e -c --summary --numbered --email --all --no-merges --since= --until= --author= --format=`,
  "git reflog": "--oneline --all -n= --date= --since= --max-count= --format=",
  "git stash list": "--oneline -n= --date= !--stat !--format",
  "git stash show": "-p --stat --name-only --name-status --patch --numstat !-u",
  "git worktree list": "-v --porcelain --verbose",
  "git merge-base": "--is-ancestor --fork-point --all --octopus !-a",
  "git cat-file": "-p -t -s -e --batch-check !--batch",
  "git for-each-ref": "--sort= --count= --contains= --merged= --no-merged= --points-at= --format=",
  "git ls-remote": "-h -t -q --heads --tags --refs --get-url",
  "git config --get": "-z --global --local --system --show-origin --bool --default=",
  "git remote show": "-n",
  "git remote": "-v --verbose",
  "grep, egrep, fgrep": `
    -E -F -G -P -i -w -x -v -c -L -l -o -q -s -b -H -h -n -T -u -Z -z -a -I -r -R -U -V --extended-regexp
    --fixed-strings --perl-regexp --ignore-case --word-regexp --line-regexp --invert-match --count
    --files-with-matches --files-without-match --only-matching --quiet --silent --no-messages --with-filename
    --no-filename --line-number --null --text --recursive --line-buffered --no-group-separator -e= -f= -m= -A= -B= -C=
    -d= -D= --regexp= --color= --colour= --max-count= --after-context= --before-context= --context= --binary-files=
    --exclude= --exclude-dir= --exclude-from= --include= !-y --version`,
  "rg": `
    -i -S -F -w -v -c -l -n -o -q -H -u -L -a --ignore-case --smart-case --fixed-strings --word-regexp --invert-match
    --count --files-with-matches --files-without-match --line-number --only-matching --quiet --heading --no-heading
    --type-list --hidden --no-ignore --follow --json --column --stats --text -e= -A= -B= -C= -g= -t= -T= -m= -d=
    --regexp= --after-context= --before-context= --context= --glob= --type= --type-not= --max-count= --max-depth=
    --color= !-s !-x !-N !-I !-M !-U !-P !-r !-p !-j !-0 !--case-sensitive !--count-matches !--files
    !--no-line-number !--no-filename !--with-filename !--iglob !--type-add !--no-ignore-vcs !--max-columns
    !--multiline !--multiline-dotall !--pcre2 !--vimgrep !--sort !--replace !--trim !--no-messages --version !--pre`,
  "sort": `
    -b -d -f -g -i -M -h -n -R -r -V -c -C -m -s -u -z --reverse --numeric-sort --unique --human-numeric-sort
    --version-sort --ignore-case --stable --check -k= -t= -S= --key= --field-separator= !-o !-T !--output`,
  "tree": `
    -a -d -f -h -s -D -F -C -n -i -J -p -u -g -t -r -l -x --dirsfirst --gitignore --noreport --prune --du --matchdirs
    -L= -I= -P= --filelimit= --charset= !-o`,
  "file": "-b -i -L -k -h -s --mime --mime-type --mime-encoding --brief !-z !-m !-f",
  "fd, fdfind": `
    -H -I -i -s -a -g -p -F -L -0 -1 --hidden --no-ignore --glob --full-path --absolute-path -e= -t= -d= -E= -S=
    --extension= --type= --max-depth= --exclude= --changed-within= --size= --color= --max-results= !-u !-l !-x !-X`,
  "ps": `
    -A -a -d -e -f -F -l -w -H -L -j --forest --no-headers -p= -u= -U= -C= -g= -t= --sort= --pid= !-o !-x !--ppid`,
  "pgrep": "-f -l -a -x -c -n -o -i --full --list-full -u= -P= -d=",
  "lsof": "-i -n -P -t -a -s -l -R -p= -u= -c= -d= !-w",
  "ss": "-t -u -l -n -p -a -x -s -4 -6 -e -i -H -o --listening --tcp !-r",
  "netstat": "-a -n -l -r -i -s -v -f= !-t !-u !-p !-e !-o",
  "date": "-u -R -I --utc --rfc-email -d= -r= --date= --rfc-3339= !-s !-j !-v !-f !--iso-8601",
  "hostname": "-f -s -i -I -d -A -a --fqdn",
  "base64": "-d -D --decode -w= -i= --wrap= !-o",
  "sha256sum, sha1sum, md5sum": "-c -b -t --check --tag --quiet --status",
  "man": "-k -f -a -w !-P",
  "help": "-d !-m !-s",
  "tput": "-T= !-S",
  "docker logs": "-f -t --follow --timestamps --details -n= --tail= --since= --until=",
  "docker inspect": "-s --size -f= --format= --type=",
  "xargs": "-0 -r -t -n= -P= -L= -d= -I=",
};

/** The commands that count as read-only only with certain flags. A flag that is not listed was never tried. */
export const READ_ONLY_FLAGS: ReadonlyMap<string, ReadonlyMap<string, FlagKind>> = new Map(
  Object.entries(FLAGS).flatMap(([commands, list]) => {
    const flags = new Map(
      words(list).map((flag): [string, FlagKind] => {
        if (flag.startsWith("!")) return [flag.slice(1), "needs approval"];
        return flag.endsWith("=") ? [flag.slice(0, -1), "takes a value"] : [flag, "switch"];
      }),
    );
    return commands.split(", ").map((command) => [command, flags] as const);
  }),
);

/** The read-only commands that some releases do not count as such, each with the behaviour that does. */
export const CHANGING_COMMANDS: ReadonlyMap<string, BehaviourName> = byBehaviour(", ", {
  readOnlyTextTools: "fmt, comm, cmp, numfmt, expr, test, printf, seq, tsort, pr",
  readOnlyProcessTools: "lsof, pgrep, tput, ss, fd, fdfind",
  readOnlyBrackets: "[, [[",
  readOnlyEgrep: "egrep, fgrep",
  readOnlyNodeVersion: "node --version",
  readOnlyPackageLists: "npm list, pip list, alias",
  readOnlyPyright: "pyright",
  readOnlyGetconf: "getconf",
  readOnlyInfo: "info",
  readOnlyTree: "tree",
  readOnlyDocker: "docker logs, docker inspect",
  readOnlyGitPlumbing: "git rev-parse, git rev-list, git merge-base, git describe, git cat-file, git for-each-ref",
});

/** The variables that may be set in front of a command without hiding it from an allow rule. */
export const HARMLESS_VARIABLES: ReadonlyMap<string, BehaviourName> = byBehaviour(/\s+/, {
  harmlessVariables:
    `ANTHROPIC_API_KEY BLOCK_SIZE CGO_ENABLED CHARSET COLORTERM FORCE_COLOR GCC_COLORS GO111MODULE GOARCH
    GOEXPERIMENT GOOS GREP_COLORS LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME LS_COLORS NO_COLOR NODE_ENV PYTEST_DEBUG
    PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ`,
  moreHarmlessVariables: "CI CLICOLOR COLUMNS DEBIAN_FRONTEND GIT_TERMINAL_PROMPT LINES",
});

function byBehaviour(
  separator: string | RegExp,
  lists: Partial<Record<BehaviourName, string>>,
): Map<string, BehaviourName> {
  return new Map(
    Object.entries(lists).flatMap(([name, list]) =>
      list.split(separator).map((item) => [item, name as BehaviourName] as const)
    ),
  );
}
