// Takes the place of @noble/hashes in the bundled `check`, whose runs are too short for V8 to optimise a hash.
exports.sha256 = (text) => require("node:crypto").createHash("sha256").update(text).digest();
