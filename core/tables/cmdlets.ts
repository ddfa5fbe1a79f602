/** What PowerShell offers in place of a Unix program. */
export interface Counterpart {
  /** The cmdlets that do its job. A rule that names one also covers its aliases. */
  readonly cmdlets: readonly string[];
  /** The program's name is an alias of the first cmdlet in every PowerShell for Windows. */
  readonly isAlias?: true;
  /** `-r` makes the program descend into folders, as `-Recurse` does for the cmdlets. */
  readonly recurses?: true;
  /** Flags that make no difference to what the cmdlets do. */
  readonly idleFlags?: RegExp;
  /** The first operand, such as a mode or an owner, has no place among the cmdlets' arguments. */
  readonly hasOwnOperand?: true;
}

const GET_CONTENT = { cmdlets: ["Get-Content"] };
const STOP_PROCESS = { cmdlets: ["Stop-Process"], idleFlags: /^-(?:9|KILL|f)$/ };
const DOWNLOAD = { cmdlets: ["Invoke-WebRequest", "Invoke-RestMethod"] };

/** By the Unix program's name. */
export const COUNTERPARTS: Readonly<Record<string, Counterpart>> = {
  cat: { ...GET_CONTENT, isAlias: true },
  cd: { cmdlets: ["Set-Location"], isAlias: true },
  chmod: { cmdlets: ["Set-Acl", "icacls"], idleFlags: /^-R$/, hasOwnOperand: true },
  chown: { cmdlets: ["Set-Acl", "icacls", "takeown"], idleFlags: /^-R$/, hasOwnOperand: true },
  cp: { cmdlets: ["Copy-Item"], isAlias: true, recurses: true, idleFlags: /^(?:-f|--force)$/ },
  curl: DOWNLOAD,
  eval: { cmdlets: ["Invoke-Expression"] },
  grep: { cmdlets: ["Select-String"] },
  head: GET_CONTENT,
  kill: { ...STOP_PROCESS, isAlias: true },
  killall: STOP_PROCESS,
  ls: { cmdlets: ["Get-ChildItem"], isAlias: true },
  mkdir: { cmdlets: ["New-Item"], idleFlags: /^-p$/ },
  mv: { cmdlets: ["Move-Item", "Rename-Item"], isAlias: true, idleFlags: /^(?:-f|--force)$/ },
  pkill: STOP_PROCESS,
  ps: { cmdlets: ["Get-Process"], isAlias: true },
  reboot: { cmdlets: ["Restart-Computer"] },
  rm: { cmdlets: ["Remove-Item"], isAlias: true, recurses: true, idleFlags: /^(?:-f|--force)$/ },
  rmdir: { cmdlets: ["Remove-Item"], isAlias: true },
  shutdown: { cmdlets: ["Stop-Computer", "Restart-Computer"], hasOwnOperand: true },
  tail: GET_CONTENT,
  tee: { cmdlets: ["Tee-Object"], isAlias: true },
  touch: { cmdlets: ["New-Item"] },
  wget: DOWNLOAD,
};

/** Other names that start a Unix program or built-in in Bash, and something else in PowerShell 5.1 or 7. */
export const OTHER_ALIASES: readonly string[] = `
  ac clear compare copy del diff dir echo erase exit fc fl ft gc gcm gi gl gm gp gs h help history iex man md measure mi
  more mount move ni popd pushd pwd r rd ren ri sc select set si sl sleep sort sp start sv type where write
`.trim().split(/\s+/);
