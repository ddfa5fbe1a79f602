// What the command line uses of this layer. It is not public API.
export { type DoctorLine, GUARD_OFF, renderDoctor } from "./doctor_line.ts";
export { GUARD_VARIABLES } from "./options.ts";
