// The page's files as one part of its link: JSON, compressed, in base64 for URLs.
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { MOST_FILES, type PastedFile, pathFault } from "./files.ts";

const MOST_BYTES = 1_000_000;
const CHUNK_BYTES = 1024;
const TOO_LARGE = `the files are over ${MOST_BYTES / 1e6} MB`;

export function writeFiles(files: readonly PastedFile[]): string {
  const bytes = strToU8(JSON.stringify(files));
  if (bytes.length > MOST_BYTES) throw new Error(TOO_LARGE);
  return btoa(strFromU8(deflateSync(bytes), true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @throws {Error} with the reason, when the text is not what {@link writeFiles} gives. */
export function readFiles(text: string): PastedFile[] {
  const value = unpacked(text);
  const isFile = (file: PastedFile | null): boolean => typeof file?.path === "string" && typeof file.text === "string";
  if (!Array.isArray(value) || value.length === 0 || !value.every(isFile)) throw new Error("it holds no list of files");
  if (value.length > MOST_FILES) throw new Error(`it holds over ${MOST_FILES} files`);
  return value.map(({ path, text, crlf, isChosen }: PastedFile, index) => {
    const fault = pathFault(path, value.slice(0, index).map((file) => file.path));
    if (fault) throw new Error(`a file in it has a path that cannot be used (${fault})`);
    return {
      path,
      text: text.replace(/\r\n?/g, "\n"),
      crlf: crlf === true || text.includes("\r\n"),
      isChosen: isChosen === true,
    };
  });
}

/** Unpacks a little at a time, since a short link can stand for gigabytes. */
function unpacked(text: string): unknown {
  const decoder = new TextDecoder();
  let [json, size] = ["", 0];
  const inflate = new Inflate((bytes) => {
    size += bytes.length;
    json += decoder.decode(bytes, { stream: true });
  });
  try {
    const packed = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    for (let at = 0; at < packed.length && size <= MOST_BYTES; at += CHUNK_BYTES) {
      inflate.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    }
    if (size <= MOST_BYTES) return JSON.parse(json);
  } catch {
    throw new Error("its files are damaged or cut off");
  }
  throw new Error(TOO_LARGE);
}
