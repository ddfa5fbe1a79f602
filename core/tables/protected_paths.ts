import type { BehaviourName } from "./call_behaviours.ts";

/** Names of folders and files, in lower case. `from` is the behaviour with which a release protects them. */
interface ProtectedGroup {
  readonly names: readonly string[];
  readonly from?: BehaviourName;
}

const group = (names: string, from?: BehaviourName): ProtectedGroup => ({ names: names.trim().split(/\s+/), from });

/** What an agent may not write without approval, at any depth. */
export const PROTECTED_PATHS: readonly ProtectedGroup[] = [
  group(".git .vscode .idea .gitconfig .gitmodules .bashrc .bash_profile .zshrc .zprofile .profile .ripgreprc"),
  group(".claude .claude.json .mcp.json"),
  group(".husky", "protectsHusky"),
  group(
    `.config/git .cargo .devcontainer .yarn .mvn .bash_login .bash_aliases .bash_logout .zshenv .zlogin .zlogout .envrc
    .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml .bazelrc .bazelversion
    .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
    gradle-wrapper.properties maven-wrapper.properties .devcontainer.json pyrightconfig.json`,
    "protectsBuildFiles",
  ),
];
