import { deepStrictEqual, equal, match } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { folderWith, ROOT } from "../../support/cli.ts";
import { launch } from "./browser.ts";

Deno.test("The playground judges a pasted file, draws its bands, keeps text as text, and sends nothing", async () => {
  const out = folderWith();
  execFileSync(Deno.execPath(), ["task", "--quiet", "example", "playground", "--build", "--out", out], { cwd: ROOT });
  await using browser = await launch();
  const page = await browser.newPage();
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  await page.goto(pathToFileURL(`${out}/index.html`).href);
  page.on("request", (request) => trouble.push(request.url()));
  const verdictBecomes = (text) => page.locator("#verdict", { hasText: text }).waitFor();

  await page.fill("#target", "2.1.85 - 2.1.358");
  await verdictBecomes("Works only on 2.1.85 to 2.1.112, 2.1.302 to 2.1.358.");
  match(await page.textContent(".finding.is-error"), /agent-hollowed.*Releases: 2\.1\.113 to 2\.1\.301/);
  equal(await page.locator(".band i.error").first().getAttribute("data-from"), "2.1.113");

  await page.fill("#text", "---\nname: <img src=x>\ndescription: Use when: asked\ntools: Read\n---\n");
  await verdictBecomes("Works on 2.1.85 to 2.1.358.");
  await page.check("#crlf");
  await verdictBecomes("Works only on 2.1.333 to 2.1.358.");
  await page.selectOption("#kind", "settings.json");
  await verdictBecomes("Has an error on every release");
  await page.fill("#text", '{ "permissions": { "deny": ["Write(<img src=x>)"] } }');
  await page.locator(".finding", { hasText: "Write(<img src=x>)" }).waitFor();
  equal(await page.locator("img").count(), 0);

  await page.fill("#target", "soon");
  await verdictBecomes("cannot read the target");
  deepStrictEqual(trouble, []);
});
