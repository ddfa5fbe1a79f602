import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { compat, memorySource, RELEASES, renderCompatHtml } from "../../../mod.ts";
import { FLAWED, HOSTILE, manyPlugins } from "../../queries/compat/trees.ts";
import { launch, open } from "./browser.ts";

let browser;
Deno.test.beforeAll(async () => void (browser = await launch()));
Deno.test.afterAll(() => browser.close());

/** Each test also holds that the page raises no error and makes no request. */
function pageTest(name, files, body, options) {
  Deno.test(name, { sanitizeOps: false, sanitizeResources: false }, async () => {
    const { page, trouble } = await open(browser, renderCompatHtml(compat(memorySource(files))), options);
    await body(page);
    deepStrictEqual(trouble, []);
    await page.close();
  });
}

const row = (page, text) => page.locator("button.line", { hasText: text });
const heading = (page) => page.locator("#details h3").first().innerText();

pageTest("the picker and the slider set the release that the details describe", FLAWED, async (page) => {
  await row(page, "MessageDisplay").locator(".label").click();
  await page.selectOption("#release", "2.1.152");
  strictEqual(await heading(page), "On 2.1.152: fires");
  await page.locator("#slider").press("Home");
  strictEqual(await page.inputValue("#release"), "2.0.12");
  match(await page.innerText("#verdict"), /^2\.0\.12: /);
});

pageTest("a click on a band picks a release there and shows its finding", manyPlugins(1), async (page) => {
  strictEqual(await page.innerText("#verdict"), `${RELEASES.at(-1)}: works`);
  await page.locator("button.line i.error").last().click();
  match(await page.innerText("#details"), /: dropped[^]*The whole plugin p0 is dropped[^]*plugin-lost/);
  match(await page.innerText("#verdict"), /1 error$/);
});

pageTest("the keyboard alone reaches a row, opens it and moves through releases", manyPlugins(1), async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press(...Array(6).fill("Tab"), "ArrowDown", "Enter");
  strictEqual(await heading(page), `On ${RELEASES.at(-1)}: loads`);
  await press("Shift+ArrowLeft");
  strictEqual(await heading(page), "On 2.1.325: dropped");
  await press("ArrowDown", "Space");
  strictEqual(await heading(page), "On 2.1.325: lost with its plugin");
  await press("ArrowRight");
  strictEqual(await heading(page), "On 2.1.326: loads");
});

pageTest("the page follows the system into dark mode", FLAWED, async (page) => {
  const reds = () =>
    page.evaluate(() => {
      const { backgroundColor, color } = getComputedStyle(document.body);
      return [backgroundColor, color].map((value) => Number(/\d+/.exec(value)[0]));
    });
  const [paper, ink] = await reds();
  await page.emulateMedia({ colorScheme: "dark" });
  const [darkPaper, darkInk] = await reds();
  ok(paper - ink > 150 && darkInk - darkPaper > 150);
});

pageTest("markup and escapes in names and descriptions are shown as text", HOSTILE, async (page) => {
  await row(page, "onerror").first().locator(".label").click();
  ok((await page.innerText("#details dl")).includes("<img src=x onerror=document.title='hit'>|[a](b)\\n\\u001b[31m"));
  strictEqual(await page.locator("img").count(), 0);
  ok((await page.locator("summary b").allInnerTexts()).includes("<b>kit|</b>"));
});

pageTest("ninety plugins start folded and filtered, and a search opens its match", manyPlugins(90), async (page) => {
  const plugins = page.locator("summary:visible", { hasText: /^p\d/ });
  deepStrictEqual([await plugins.count(), await page.locator("button.line:visible").count()], [9, 0]);
  await page.selectOption("#show", "all");
  strictEqual(await plugins.count(), 90);
  await page.fill("#search", "worker-47");
  match((await page.locator("button.line:visible").allInnerTexts()).join("|"), /^agent\s+worker-47\s*$/);
});

pageTest("a phone needs no sideways scrolling", FLAWED, async (page) => {
  strictEqual(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, { viewport: { width: 390, height: 800 } });
