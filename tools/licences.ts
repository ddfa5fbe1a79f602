import fs from "node:fs";
import path from "node:path";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licence of each npm package that holds one of these files. Throws for a package that has none. */
export function licenceNotices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const read = (name: string): string => fs.readFileSync(path.join(folder, name), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = fs.readdirSync(folder).filter((file) => LICENCE_FILE.test(file)).sort().map(read);
    if (texts.length === 0) {
      if (typeof license !== "string") throw new Error(`cannot bundle ${name}@${version}: it names no licence`);
      texts.push(`Its package.json names the licence ${license}. It comes with no licence file.`);
    }
    return [`===== ${name}@${version} =====`, ...texts].join("\n\n");
  });
  return `${["Muster's bundles hold code from these packages.", ...notices.sort()].join("\n\n")}\n`;
}
