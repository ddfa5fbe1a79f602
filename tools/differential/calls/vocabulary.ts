// What teams put in policies, and what models run. `FILE`, `DIR`, `WORD` and `TEXT` are filled in when a call is made.

const lines = (text: string): string[] => text.split(/\n| {2,}/).map((line) => line.trim()).filter(Boolean);

/** Commands that only look. Most need no rule, and some that seem so do. */
export const LOOKING = lines(String.raw`
  ls  ls -la  ls -la DIR  ls -lh DIR/  ls -R DIR  ls *.ts  ls DIR/*.md  ls -1t DIR  pwd  whoami  date  date +%Y-%m-%d
  cat FILE  cat -n FILE  cat FILE FILE  head -20 FILE  head -n 50 FILE  tail -n 100 FILE  tail -f FILE  wc -l FILE
  wc -l DIR/*.ts  diff FILE FILE  diff -u FILE FILE  stat FILE  file FILE  du -sh DIR  df -h  tree -L 2  tree DIR
  grep WORD FILE  grep -rn WORD DIR  grep -rn TEXT .  grep -ril TEXT DIR/  grep -n -A 5 WORD FILE  grep -c WORD FILE
  grep -rn --include="*.ts" WORD .  grep -E "foo|bar" FILE  grep -v '^$' FILE  grep -B2 -A2 TEXT FILE
  rg WORD  rg -n TEXT DIR  rg -l WORD --type ts  rg --files  rg -i -C 3 WORD FILE  fd WORD  fd -e py
  find . -name "*.ts"  find DIR -type f  find . -maxdepth 2 -type d  find . -name "*.log" -delete
  find DIR -name '*.py' -not -path '*/venv/*'  find . -name "*.js" -exec grep -l WORD {} \;
  sed -n '1,40p' FILE  sed -n 10,20p FILE  sed -n '/start/,/end/p' FILE  awk '{print $1}' FILE  cut -d, -f2 FILE
  sort FILE  sort -u FILE  jq . FILE  jq -r '.version' FILE  jq '.scripts | keys' FILE  sha256sum FILE  base64 FILE
  echo TEXT  echo done  echo "---"  echo $HOME  echo $PATH  printf '%s\n' WORD  which node  command -v python3  env
  printenv PATH  uname -a  id  ps aux  pgrep -f node  lsof -i :3000  sleep 2  test -f FILE  [ -d DIR ]  realpath FILE
  basename FILE  less FILE  xxd FILE  node --version  python3 --version  npm --version  go version  npm ls  pip list
  git status  git status -s  git status --short  git status --porcelain  git diff  git diff --stat  git diff --cached
  git diff HEAD~1 -- FILE  git diff main...HEAD --name-only  git diff FILE  git log --oneline -10  git log -n 5 --stat
  git log --graph --oneline --all  git log --format='%h %s' -5  git log -p FILE  git log --author=WORD --since="1 week ago"
  git show HEAD  git show --stat HEAD~2  git show HEAD:FILE  git branch  git branch -a  git branch --show-current
  git remote -v  git rev-parse HEAD  git rev-parse --abbrev-ref HEAD  git ls-files  git blame FILE  git stash list
  git tag  git describe --tags  git config --get user.email  git config --list  git -C DIR status  git --no-pager log -3
  git grep -n WORD  git reflog  git worktree list  docker ps  docker ps -a  docker images  docker logs --tail 50 web
`);

/** Commands that do something, by the words that a rule would name, with the endings that models give them. */
export const DOING: readonly (readonly [start: string, ...endings: string[]])[] = lines(String.raw`
  npm test | | -- --watch=false | -- FILE
  npm run | build | lint | test:unit | dev | lint -- --fix
  npm install | | lodash | -D vitest | -g typescript
  npm publish | | --access public | --dry-run
  npx | tsc --noEmit | prettier --write FILE | jest FILE | eslint DIR --ext .ts
  pnpm | install | test | --filter web build
  yarn | | test | add react
  make | | test | -j4 all | clean | deploy ENV=prod
  cargo | build | test -- --nocapture | clippy --all-targets | publish
  go test | ./... | -run TestX ./DIR/... | -v -race ./...
  pytest | | -x -q | DIR -k TEXT | tests/test_a.py::test_b
  python3 | FILE | -m pytest | -c "print(1)" | -c "import sys; print(sys.path)" | -m venv .venv
  pip install | requests | -r requirements.txt | -e .
  uv run | pytest | ruff check .
  node | FILE | -e "console.log(1)"
  git add | . | -A | FILE
  git commit | -m TEXT | -am TEXT | --amend --no-edit | --no-verify -m TEXT | -m MESSAGE
  git push | | origin main | -u origin feature/x | --force | -f origin main | origin main --force | --force-with-lease
  git checkout | main | -b feature/x | -- FILE | .
  git reset | --hard | --hard HEAD~1 | --soft HEAD~1 | FILE
  git clean | -fd | -n
  git stash | | pop
  git fetch | | origin | --all --prune
  git pull | | --rebase
  git rebase | main | --continue
  git branch -D | feature/x
  gh pr | view 12 | list | create --title TEXT --body MESSAGE | merge 12 --squash | checks
  gh api | repos/o/r/pulls | -X DELETE repos/o/r
  docker | build -t app . | run --rm app | compose up -d | exec -it web sh | system prune -af
  kubectl | get pods | apply -f FILE | delete pod web | -n prod delete deploy web | logs web
  terraform | plan | apply -auto-approve | destroy | -chdir=infra apply
  aws s3 | ls | rm s3://bucket --recursive | cp FILE s3://bucket/
  curl | -s https://api.example/health | -X POST -H "Content-Type: application/json" -d '{"a": 1}' https://api.example/x
  wget | https://files.example/a.tgz
  ssh | deploy@host.example | host.example uptime
  psql | -c "select 1" | -f FILE
  sudo | apt-get install -y jq | systemctl restart nginx | rm -rf DIR
  rm | FILE | -f FILE | -rf DIR | -rf node_modules | -r DIR/ | -fr DIR | *.log | -rf /tmp/cache | -rf /
  mkdir | DIR/new | -p DIR/a/b | -p /tmp/work
  touch | FILE | DIR/new.ts
  cp | FILE DIR/copy.txt | -r DIR backup | FILE /tmp/
  mv | FILE DIR/moved.txt
  chmod | +x FILE | -R 777 DIR
  sed -i | 's/old/new/g' FILE | 's|a|b|' FILE
  kill | 1234 | -9 1234
  tar | -czf out.tgz DIR
  source | .venv/bin/activate
  ./scripts/deploy.sh | | staging
`).map((line) => line.split(/ \|(?= |$)/).map((part) => part.trim()) as [string]);

/** What follows a pipe. */
export const FILTERS = lines(String.raw`
  head  head -20  head -n 5  tail -20  tail -n 30  wc -l  sort  sort | uniq -c  sort -rn | head  grep WORD  grep -i TEXT
  grep -v WORD  jq .  cut -d: -f1  tr -d ' '  awk '{print $2}'  sed 's/a/b/'  tee out.log  xargs wc -l  xargs rm  cat  sh
`);

/** The files that exist. Those outside `project/` are outside the working directory. */
export const FILES = lines(`
  README.md  package.json  src/app.ts  src/lib/util.ts  tests/app.test.ts  docs/guide.md  config/app.yml  dist/app.js
  .env  .env.local  .env.example  api/.env  secrets/token.txt  config/secrets/db.json  certs/server.pem  package-lock.json
  ../shared/notes.md  ../other/data.csv  ~/.ssh/id_rsa  ~/.aws/credentials  ~/notes.txt
`);

export const FOLDERS = lines("src  src  src/lib  tests  docs  config  dist  api  secrets  ../shared  ../other");

/** Where new files go. `N` makes each name unique. */
export const NEW_FILES = lines(`
  src/newN.ts  src/lib/newN.ts  tests/newN.test.ts  docs/pageN.md  notesN.md  dist/outN.js  pkgN/.env  pkgN/src/a.ts
  pkgN/package-lock.json  secrets/newN.txt  migrations/N.sql  .github/workflows/ciN.yml  .git/hooks/hookN  .claude/noteN.md
  .vscode/taskN.json  pkgN/.npmrc  ../shared/newN.md  ../other/newN.md  ~/newN.txt  /tmp/newN.txt
`);

export const READ_PATTERNS = lines(`
  .env  ./.env  .env.*  ./.env.*  **/.env  **/.env*  ./secrets/**  secrets/**  **/secrets/**  /secrets/**  *.pem  **/*.pem
  ~/.ssh/**  ~/.aws/**  //case/other/**  config/secrets/*  //**/.env  /case/other/**  dist/
`);

export const EDIT_PATTERNS = lines(`
  src/**  ./src/**  /src/**  src/**/*.ts  tests/**  docs/**  *.md  **/*.md  dist/**  package-lock.json  migrations/**
  .github/**  .github/workflows/*  .env  **/.env*  //tmp/**  ~/**  .claude/**  secrets/
`);

export const HOSTS = lines("api.example  docs.api.example  wiki.example  files.example  internal.corp.example");

export const MCP_TOOLS = lines(`
  mcp__github__get_issue  mcp__github__create_pr  mcp__github__delete_repo  mcp__db__query  mcp__db__drop_table
`);
