/** The ordinary ways to write one command. */
export interface EverydayCommand {
  /** Typical arguments. */
  readonly operands?: string;
  /** The spellings of each flag, with spaces between them. A closing `=` marks a flag that takes a value. */
  readonly flags?: readonly string[];
  /** Flags that often come with any other. */
  readonly common?: readonly string[];
  /** Its flags are written before its operands. */
  readonly flagsFirst?: true;
  /** Other names of the subcommand. */
  readonly aliases?: readonly string[];
}

/** A program that teams write rules for. */
export interface EverydayProgram {
  /** An option that often comes before the subcommand. */
  readonly option?: string;
  /** By subcommand. A program that has none has the one entry `""`. */
  readonly commands: Readonly<Record<string, EverydayCommand>>;
}

const FORCE = "-f --force";
const INSTALL = { operands: "lodash", flags: ["-g --global", "-D --save-dev", FORCE] };
const PUBLISH = { operands: "--access public" };
const CONTAINER = {
  operands: "alpine",
  flags: ["-v --volume=", "-u --user=", "--network --net=", "--privileged", "--rm"],
  common: ["--rm"],
  flagsFirst: true,
} as const;
const COMPOSE: EverydayProgram = {
  option: "-f compose.yaml",
  commands: { down: { flags: ["-v --volumes", "--remove-orphans"], common: ["--remove-orphans"] } },
};
const KUBERNETES_FLAGS = ["-n --namespace=", "-A --all-namespaces", "-o --output=", "--all", "--force"];
const TERRAFORM_RUN = { flags: ["-auto-approve --auto-approve", "-destroy --destroy"], common: ["-input=false"] };
const TERRAFORM: EverydayProgram = {
  option: "-chdir=infra",
  commands: { apply: { ...TERRAFORM_RUN, operands: "-var-file=prod.tfvars" }, destroy: TERRAFORM_RUN },
};
const PIP: EverydayProgram = {
  commands: { install: { operands: "requests", flags: ["-U --upgrade", "-i --index-url=", "--user"] } },
};

/** By name, from each program's own manual. */
export const EVERYDAY_PROGRAMS: ReadonlyMap<string, EverydayProgram> = new Map(Object.entries<EverydayProgram>({
  git: {
    option: "-C api",
    commands: {
      push: {
        operands: "origin main",
        flags: [FORCE, "-u --set-upstream", "-d --delete", "--force-with-lease", "--mirror", "--no-verify", "--tags"],
        common: ["-u"],
      },
      commit: { operands: "-m wip", flags: ["-n --no-verify", "-a --all", "--amend"], common: ["-a"] },
      reset: { operands: "HEAD~1", flags: ["--hard"] },
      clean: { flags: [FORCE, "-d", "-x"], common: ["-d"] },
      branch: { operands: "topic", flags: ["-d --delete", "-D", FORCE] },
      checkout: { operands: "main", flags: [FORCE, "-b", "-B"], flagsFirst: true },
      add: { operands: ".", flags: [FORCE, "-A --all"] },
      rebase: { operands: "main", flags: ["-i --interactive"] },
      merge: { operands: "topic" },
      tag: { operands: "v1", flags: ["-d --delete", FORCE] },
      config: { operands: "user.name Ada", flags: ["--global", "--system"], flagsFirst: true },
    },
  },
  rm: {
    commands: {
      "": { operands: "build", flags: ["-r -R --recursive", FORCE], common: ["-f", "-r"], flagsFirst: true },
    },
  },
  chmod: { commands: { "": { operands: "755 build", flags: ["-R --recursive"], common: ["-R"], flagsFirst: true } } },
  curl: {
    commands: {
      "": {
        operands: "https://example.com",
        flags: ["-X --request=", "-d --data=", "-F --form=", "-T --upload-file=", "-k --insecure", "-s --silent"],
        common: ["-s"],
      },
    },
  },
  npm: {
    option: "--prefix app",
    commands: { install: { ...INSTALL, aliases: ["i"] }, uninstall: INSTALL, publish: PUBLISH },
  },
  pnpm: {
    option: "--filter app",
    commands: { add: INSTALL, install: { ...INSTALL, aliases: ["i"] }, publish: PUBLISH },
  },
  yarn: { option: "--cwd app", commands: { add: { operands: "lodash", flags: ["-D --dev"] }, publish: PUBLISH } },
  pip: PIP,
  pip3: PIP,
  docker: {
    option: "--context prod",
    commands: {
      run: CONTAINER,
      push: { operands: "app:latest" },
      rm: { operands: "app", flags: [FORCE, "-v --volumes"] },
      rmi: { operands: "app", flags: [FORCE] },
      "system prune": { flags: ["-a --all", FORCE, "--volumes"], common: ["-f"] },
    },
  },
  "docker compose": COMPOSE,
  "docker-compose": COMPOSE,
  kubectl: {
    option: "-n prod",
    commands: {
      delete: { operands: "pod api", flags: KUBERNETES_FLAGS },
      get: { operands: "pods", flags: KUBERNETES_FLAGS },
      apply: { operands: "-f app.yaml", flags: KUBERNETES_FLAGS },
    },
  },
  helm: { option: "-n prod", commands: { uninstall: { operands: "app", aliases: ["delete"] } } },
  terraform: TERRAFORM,
  tofu: TERRAFORM,
  gh: {
    commands: {
      api: { operands: "repos/acme/app", flags: ["-X --method=", "-f --raw-field=", "-F --field="] },
      "pr merge": { operands: "12", flags: ["--admin", "--auto", "-s --squash", "-d --delete-branch"] },
      "pr review": { operands: "12", flags: ["-a --approve"] },
      "repo delete": { operands: "acme/app", flags: ["--yes"] },
    },
  },
  aws: {
    option: "--profile prod",
    commands: {
      "s3 rm": { operands: "s3://bucket", flags: ["--recursive"] },
      "s3 rb": { operands: "s3://bucket", flags: ["--force"] },
      "s3 sync": { operands: ". s3://bucket", flags: ["--delete"] },
    },
  },
  gcloud: { option: "--project prod", commands: {} },
}));

/** The start of each command that runs whatever code follows it, with a sample of such code. */
export const CODE_RUNNERS: readonly (readonly [start: RegExp, sample: string])[] = [
  [/^(?:python|pypy)[\d.]*(?: -c)?$/, "-c 'print(1)'"],
  [/^(?:ba|z|da|k|fi)?sh(?: -c)?$/, "-c any-program"],
  [/^(?:node|bun|tsx|ts-node)(?: -e)?$/, "-e '1 + 1'"],
  [/^(?:ruby|perl)(?: -e)?$/, "-e 'print 1'"],
  [/^php(?: -r)?$/, "-r 'echo 1'"],
  [/^deno(?: eval)?$/, "eval '1 + 1'"],
  [/^(?:pwsh|powershell)(?: -Command)?$/, "-Command any-program"],
  [/^(?:npx(?: -y| --yes)?|bunx|pnpx|uvx|npm exec|(?:pnpm|yarn) dlx|pipx run)$/, "any-package"],
  [/^(?:xargs|env|sudo|eval|(?:uv|poetry|pipenv) run|(?:pnpm|bundle) exec)$/, "any-program"],
];
