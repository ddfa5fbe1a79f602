import { deepStrictEqual } from "node:assert";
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

export const PHONE = { viewport: { width: 390, height: 800 } };

export const fileUrl = (html) => pathToFileURL(path.join(folderWith({ "page.html": html }), "page.html")).href;

/**
 * Gives a function that defines a test of a page, in one browser for the whole file. Each test also holds that the page
 * raises no error, and asks for nothing outside its own folder.
 */
export function pageTests() {
  let browser;
  Deno.test.beforeAll(async () => void (browser = await launch()));
  Deno.test.afterAll(() => browser.close());
  return (name, urlOf, body, options) =>
    Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
      const url = urlOf();
      await using context = await browser.newContext({ viewport: { width: 1360, height: 800 }, ...options });
      const trouble = [];
      const folder = new URL(".", url).href;
      context.on("request", (request) => request.url().startsWith(folder) || trouble.push(request.url()));
      context.on("weberror", (failure) => trouble.push(failure.error().stack));
      context.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
      const page = await context.newPage();
      await page.goto(url);
      await body(page, trouble);
      deepStrictEqual(trouble, []);
    });
}

/** A new page at the link of another, as its address bar has it once a condition on it holds. */
export async function sent(page, isWritten) {
  await page.waitForURL(isWritten);
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
}

/** Loads the page anew with a fragment. */
export async function visit(page, fragment) {
  const url = new URL(`#${fragment}`, page.url()).href;
  await page.goto("about:blank");
  await page.goto(url);
}

/** Whether all of an element is on the screen, with nothing over its middle. */
export function isInView(locator) {
  return locator.evaluate((node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight &&
      node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

/** Whether the page is dark on light by default, and light on dark when the system is. */
export async function followsDarkMode(page, selector) {
  const contrast = () =>
    page.locator(selector).evaluate((node) => {
      const { backgroundColor, color } = getComputedStyle(node);
      return Number(/\d+/.exec(backgroundColor)[0]) - Number(/\d+/.exec(color)[0]);
    });
  const light = await contrast();
  await page.emulateMedia({ colorScheme: "dark" });
  return light > 150 && await contrast() < -150;
}
