import type { DoctorLine } from "../../guard/doctor_line.ts";
import type { Session } from "../../model/session/session.ts";
import type { Release } from "../../tables/releases/release.ts";
import { hooksLine, platformLine, pluginLine } from "./plugin.ts";
import { settingsLine } from "./settings.ts";
import type { DoctorSubject } from "./subjects.ts";

/** What the model says about a plugin in a session: its policy, whether it loads, and whether its hooks run. */
export function sessionLines(subject: DoctorSubject, session: Session, release: Release): DoctorLine[] {
  return [settingsLine, pluginLine, hooksLine, platformLine].flatMap((line) => line(subject, session, release) ?? []);
}
