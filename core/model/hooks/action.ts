import { itemsOf, textAt, valueAt } from "../../base/values.ts";

/** What a handler runs or calls. Of a URL only the host is given, since the rest can contain a secret. */
export function actionOf(handler: unknown): string {
  const host = /\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(textAt(handler, "url") ?? "")?.[1];
  const words = ["command", "prompt", "server", "tool"].map((key) => textAt(handler, key));
  return [host, ...words, ...itemsOf(valueAt(handler, "args"))].filter((word) => word !== undefined).join(" ");
}
