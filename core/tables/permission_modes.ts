/** The permission modes, by the names that settings, frontmatter and `--permission-mode` use. */
export const PERMISSION_MODES: readonly string[] = [
  "default",
  "acceptEdits",
  "plan",
  "dontAsk",
  "auto",
  "bypassPermissions",
];

/** A second name for `default`, on the releases that know it. */
export const MANUAL_MODE = "manual";

/** The modes of a session that override a subagent's own `permissionMode`. */
export const OVERRIDING_MODES: readonly string[] = ["acceptEdits", "auto", "bypassPermissions"];
