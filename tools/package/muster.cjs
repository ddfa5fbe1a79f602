#!/usr/bin/env node
// The package's command. `check` starts from compiled code, which another version of V8 passes over.
const fs = require("node:fs");
const process = require("node:process");
const { Script } = require("node:vm");

if (process.argv[2] === "check") {
  const filename = `${__dirname}/check.js`;
  const cachedData = fs.readFileSync(`${__dirname}/check.v8`);
  new Script(fs.readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require);
} else import("./cli/main.js");
