import { runCommandLine } from "./run.ts";

runCommandLine();
