// What Claude Code knows of PowerShell's commands, as `conformance/calls/powershell-*.json` show it. All in lower case.

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The cmdlet that a rule or a call means by an alias. */
export const ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "add-content": "ac",
    "clear-content": "clc",
    "copy-item": "copy cp cpi",
    "foreach-object": "foreach %",
    "format-list": "fl",
    "format-table": "ft",
    "get-childitem": "dir gci ls",
    "get-command": "gcm",
    "get-content": "cat gc type",
    "get-item": "gi",
    "get-location": "gl pwd",
    "get-process": "gps ps",
    "get-psdrive": "gdr",
    "invoke-command": "icm",
    "invoke-expression": "iex",
    "invoke-item": "ii",
    "invoke-restmethod": "irm",
    "invoke-webrequest": "iwr",
    "measure-object": "measure",
    "move-item": "mi move mv",
    "new-item": "md mkdir ni",
    "pop-location": "popd",
    "push-location": "pushd",
    "remove-item": "del erase rd ri rm rmdir",
    "rename-item": "ren rni",
    "select-object": "select",
    "select-string": "sls",
    "set-location": "cd chdir sl",
    "start-process": "saps start",
    "start-sleep": "sleep",
    "stop-process": "kill spps",
    "tee-object": "tee",
    "where-object": "? where",
    "write-output": "echo write",
  }).flatMap(([cmdlet, aliases]) => words(aliases).map((alias) => [alias, cmdlet] as const)),
);

/** A cmdlet whose arguments Claude Code follows. */
export interface Cmdlet {
  /** What it does with the paths among its arguments. Absent when it takes none. */
  readonly access?: "read" | "write";
  /** It needs no rule. */
  readonly isReadOnly: boolean;
  /** The parameters that were tried. */
  readonly switches: readonly string[];
  readonly valued: readonly string[];
}

/** The parameters whose value is a path. */
export const PATH_PARAMETERS: readonly string[] = words("-path -literalpath -filepath -destination");

const cmdlets = (kind: Pick<Cmdlet, "access" | "isReadOnly">, rows: Record<string, string>): [string, Cmdlet][] =>
  Object.entries(rows).map(([name, parameters]) => [name, {
    ...kind,
    switches: words(parameters).filter((word) => !word.endsWith("=")),
    valued: words(parameters).filter((word) => word.endsWith("=")).map((word) => word.slice(0, -1)),
  }]);

/** By name. A parameter that takes a value is written with `=`. */
export const CMDLETS: ReadonlyMap<string, Cmdlet> = new Map([
  ...cmdlets({ access: "read", isReadOnly: true }, {
    "get-childitem":
      "-path= -literalpath= -filter= -include= -exclude= -depth= -hidden -recurse -file -directory -force -name",
    "get-content": "-path= -literalpath= -totalcount= -head= -tail= -encoding= -raw",
    "get-filehash": "-path= -algorithm=",
    "get-item": "-path=",
    "resolve-path": "-path=",
    "select-string": "-path= -pattern= -context= -simplematch -casesensitive -list -quiet -notmatch -allmatches",
    "set-location": "-path=",
    "test-path": "-path= -literalpath= -pathtype=",
  }),
  ...cmdlets({ access: "write", isReadOnly: false }, {
    "add-content": "-path= -value=",
    "copy-item": "-path= -destination= -recurse -force",
    "move-item": "-path= -destination= -force",
    "new-item": "-path= -itemtype= -force",
    "out-file": "-filepath= -encoding=",
    "remove-item": "-path= -recurse -force",
    "set-content": "-path= -value=",
  }),
  ...cmdlets({ isReadOnly: true }, {
    "convertfrom-json": "",
    "convertto-json": "-depth= -compress",
    "format-list": "",
    "format-table": "-autosize",
    "get-date": "-format=",
    "get-location": "",
    "measure-object": "-property= -line -sum",
    "out-null": "",
    "out-string": "",
    "select-object": "-first= -last= -skip= -property= -expandproperty= -unique",
    "sort-object": "-property= -descending -unique",
    "start-sleep": "-seconds= -milliseconds=",
    "where-object": "-eq= -like=",
    "write-host": "-foregroundcolor= -nonewline",
    "write-output": "",
  }),
]);

/** The names of cmdlets that may take a path or run code, so that no rule's effect on them is known without trying. */
export const OTHER_FILE_CMDLETS =
  /^[a-z]+-(?:acl|alias|archive|clixml|content|csv|hex|item\w*|job|location|module|path|type|variable|xml)$|^(?:invoke-command|new-object|tee-object)$/;

/** The names of cmdlets that only look things up, and so may need no rule. */
export const QUERYING_CMDLETS =
  /^(?:compare|convert\w*|format|get|group|join|measure|out|resolve|select|test|write)-|^clear-host$/;

/** Command lines of programs that need no rule. */
export const READ_ONLY_PROGRAM_LINES = /^(?:whoami|hostname|docker (?:ps|images)|where\.exe \w+)$/;

/** Aliases and programs of which some forms may need no rule, beyond those that are read-only in Bash. */
export const MAYBE_READ_ONLY: readonly string[] = words(`
  arp clear cls compare docker dotnet fc findstr fw gal getmac gh ghy gm gp group gsv gu gv h help ipconfig man more
  netstat nslookup oh ping route rvpa systeminfo tasklist tree ver where
`);

/** The forms of those programs that were seen to need a rule. */
export const WRITING_PROGRAM_LINES =
  /^(?:docker (?:build|compose up|exec|pull|push|run)|dotnet (?:publish|restore|run)|gh \w+ create|pip install)(?: |$)/;

/** Commands that look read-only, and were seen to need a rule in PowerShell. */
export const NEVER_READ_ONLY: readonly string[] = words("get-command git.exe grep node npm python rg");
