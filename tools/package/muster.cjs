#!/usr/bin/env node
// The package's command. `check` starts from compiled code, on the Node that built the package.
const fs = require("node:fs");
const process = require("node:process");
const { Script } = require("node:vm");

/** Node 20 optimises so early that a short run ends before it pays, and competes with it for the processor. */
function optimiseLater() {
  require("node:v8").setFlagsFromString("--interrupt-budget=1000000");
}
const isNode20 = process.version.startsWith("v20.");

// That script has short names, so a stack trace comes from the other build. It also lacks the code of these flags.
const LEFT_OUT = /^--(watch|fix|unsafe-fixes|update-baseline|since)\b/;
if (process.argv[2] === "check" && !process.argv.some((arg) => LEFT_OUT.test(arg)) && !process.env.MUSTER_DEBUG) {
  const filename = `${__dirname}/check.js`;
  // Two versions of Node can share a version of V8, and then one accepts the other's code and crashes on it.
  const compiled = `${__dirname}/check-${process.version}-${process.platform}-${process.arch}.v8`;
  const cachedData = fs.existsSync(compiled) ? fs.readFileSync(compiled) : undefined;
  const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });
  if (isNode20) {
    // V8 rejects code that was compiled under other flags, so this script and Node's slowest modules load first.
    void [require("node:crypto"), process.stdout, process.stderr];
    optimiseLater();
  }
  script.runInThisContext()(require);
} else import("./cli/main.js").then(() => isNode20 && optimiseLater());
