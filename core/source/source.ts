/** What lies at a path. A symbolic link is described by what it leads to. */
export interface Stat {
  /** `other` covers pipes, devices and links that lead nowhere. */
  readonly kind: "file" | "directory" | "other";
  /** In bytes. */
  readonly size: number;
  /** Whether the executable bit is set. */
  readonly executable: boolean;
  /** Set when the path itself is a symbolic link: the real path that it leads to, or its own if it leads nowhere. */
  readonly link?: string;
}

/** Files to read. Paths are absolute, with forward slashes. */
export interface Source {
  /** `undefined` when nothing is there. */
  stat(path: string): Stat | undefined;
  /** The names in a folder, in any order. May throw. */
  list(path: string): readonly string[];
  /** A file decoded as UTF-8, with any byte order mark kept, since releases differ on it. May throw. */
  read(path: string): string;
}
