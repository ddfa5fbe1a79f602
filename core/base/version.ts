import config from "../../deno.json" with { type: "json" };

/** Muster's own version. */
export const VERSION: string = config.version;
