import process from "node:process";
import { resolve } from "node:path";
import { renderDoctor } from "../../core/guard/doctor_line.ts";
import { examineGuard } from "./doctor.ts";

const [root, data = ""] = process.argv.slice(2);
console.log(renderDoctor(examineGuard(resolve(root), process.env, [data])));
