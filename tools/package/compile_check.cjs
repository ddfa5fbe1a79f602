// Runs the bundled `check` once, and keeps the code that V8 compiled on the way.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const process = require("node:process");
const { Script } = require("node:vm");

const script = new Script(fs.readFileSync("dist/check.js", "latin1"));
const compiled = `dist/check-${process.version}-${process.platform}-${process.arch}.v8`;
process.on("exit", () => fs.writeFileSync(compiled, script.createCachedData()));
script.runInThisContext()(createRequire(`${process.cwd()}/dist/`));
