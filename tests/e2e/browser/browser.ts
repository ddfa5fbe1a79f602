import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folderWith } from "../../support/cli.ts";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launch() {
  const executablePath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("these tests need chromium on PATH");
  return chromium.launch({ executablePath, args: FLAGS });
}

/** Opens a page from a file. `trouble` gathers its errors, and each request for anything but itself. */
export async function open(browser, html, options = {}) {
  const url = pathToFileURL(path.join(folderWith({ "page.html": html }), "page.html")).href;
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, ...options });
  const trouble = [];
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  await page.goto(url);
  return { page, trouble };
}
