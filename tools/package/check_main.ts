// The entry of the package's own script for `check`. A bundler makes faster code of a static import.
import { define } from "../../generator/commands/check.ts";
import { runCommandLine } from "../../generator/run.ts";

runCommandLine({ define });
