// Starts a program as a hook in exec form does on Windows, with no shell, and keeps its exit code and its standard error.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
const [name, program, ...args] = process.argv.slice(2);
const errors = fs.openSync(`Z:/case/out/${name}.errors`, "a");
const { status, error } = spawnSync(program, args, { stdio: [0, 1, errors] });
// In PowerShell's words, so that both forms are read alike.
if (error) fs.writeSync(errors, `The term '${program}' is not a program that Windows can start\n`);
fs.appendFileSync(`Z:/case/out/${name}.codes`, `${status ?? 1}\n`);
process.exitCode = status ?? 1;
