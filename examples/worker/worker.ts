// A Worker that checks files: POST { "files": { PATH: TEXT }, "target": QUERY } and get the report of `check`.
import { check, memorySource, UsageError } from "../../mod.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_PATH_LENGTH = 1024;
const USAGE = 'send { "files": { "PATH": "TEXT" }, "target": "last 30" }';

export default {
  async fetch(request: Request): Promise<Response> {
    if (request.method !== "POST") return refusal(405, `use POST, and ${USAGE}`, { allow: "POST" });
    const body = await limitedText(request);
    if (body === undefined) return refusal(413, `the body is over ${MAX_BYTES} bytes`);
    try {
      const { files, target } = readJob(body);
      return Response.json(check(memorySource(files), { target }));
    } catch (error) {
      if (error instanceof UsageError) return refusal(400, error.message);
      throw error;
    }
  },
};

function refusal(status: number, error: string, headers?: Record<string, string>): Response {
  return Response.json({ error }, { status, headers });
}

/** Counts as it reads, since a body need not state its length. */
async function limitedText({ body }: Request): Promise<string | undefined> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    if ((size += chunk.length) > MAX_BYTES) return undefined;
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
}

function readJob(body: string): { files: Record<string, string>; target?: string } {
  let job: { files?: unknown; target?: unknown } | null;
  try {
    job = JSON.parse(body);
  } catch (error) {
    throw new UsageError(`the body is not JSON: ${(error as Error).message}`);
  }
  const { files, target } = job ?? {};
  if (typeof files !== "object" || files === null || Array.isArray(files)) throw new UsageError(USAGE);
  for (const [path, text] of Object.entries(files)) {
    if (path.length > MAX_PATH_LENGTH) throw new UsageError(`a path is over ${MAX_PATH_LENGTH} characters long`);
    if (typeof text !== "string") throw new UsageError(`the file ${JSON.stringify(path)} is not a string`);
  }
  if (target !== undefined && typeof target !== "string") throw new UsageError("the target is not a string");
  return { files: files as Record<string, string>, target };
}
