// What the command line uses of this layer. It is not public API.
export { type DoctorLine, renderDoctor } from "./doctor_line.ts";
export { GUARD_VARIABLES } from "./options.ts";
