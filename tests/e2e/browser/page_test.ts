import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { compat, memorySource, RELEASES, renderCompatHtml, scaffold } from "../../../mod.ts";
import { agent, FLAWED, HOSTILE, manyPlugins } from "../../queries/compat/trees.ts";
import { fileUrl, followsDarkMode, isInView, pageTests, PHONE, sent, visit } from "./browser.ts";

const test = pageTests();
const pageTest = (name, files, body, options) =>
  test(name, () => fileUrl(renderCompatHtml(compat(memorySource(files)))), body, options);

const NEWEST = RELEASES.at(-1);
const INIT = scaffold({ name: "kit" }).files;
const json = JSON.stringify;
const rows = (page, text) => page.locator("button.line:visible", { hasText: text });
const textsOf = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const labels = (page) => textsOf(rows(page).locator(".label"));
const heading = (page) => page.locator("#details h3").first().innerText();
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/** One plugin that no release loads, and thirty with a warning each. */
const MARKET = Object.fromEntries(
  Array.from({ length: 91 }, (_, n) => [
    [`p${n}/.claude-plugin/plugin.json`, json({ name: `p${n}`, ...n === 90 && { agents: "./agents" } })],
    [`p${n}/agents/a.md`, agent(`worker-${n}`, "Works", `tools: Read\n${n < 30 ? "model: sonet\n" : ""}`)],
  ]).flat(),
);

pageTest("a fresh plugin's limits are ignored on a release that does not read them", INIT, async (page) => {
  const statuses = () => textsOf(rows(page, /^limit/).locator(".status"));
  await page.selectOption("#release", "2.1.100");
  deepStrictEqual(await statuses(), Array(4).fill("ignored on this release"));
  await rows(page, "concurrency").first().locator(".label").click();
  strictEqual(await heading(page), "On 2.1.100: ignored on this release");
  await page.selectOption("#release", "2.1.217");
  deepStrictEqual(await statuses(), Array(4).fill("applies"));
});

pageTest("the list of what differs follows the release", FLAWED, async (page) => {
  const differing = async () => (await labels(page)).filter((label) => /MessageDisplay|depth/.test(label));
  await page.selectOption("#release", "2.1.100");
  await page.selectOption("#show", "differs");
  deepStrictEqual(await differing(), ["hook MessageDisplay", "limit depth"]);
  await page.selectOption("#release", "2.1.200");
  deepStrictEqual(await differing(), ["limit depth"]);
  await page.selectOption("#release", RELEASES.at(-2));
  deepStrictEqual(await differing(), []);
  await page.selectOption("#against", "2.1.200");
  deepStrictEqual(await differing(), ["limit depth"]);
  await rows(page, "depth").locator(".label").click();
  match(await page.innerText("#details"), /On 2\.1\.200: ignored on this release[^]*5 \(the default/);
});

pageTest("the lists of errors and warnings follow the release", {
  ...manyPlugins(1),
  ".claude/agents/b.md": agent("b", "Reads", "tools: Read\nskills: [absent]\n"),
}, async (page) => {
  const found = [];
  for (const show of ["errors-here", "warnings-here"]) {
    await page.selectOption("#show", show);
    for (const release of ["2.0.60", "2.1.325", "2.1.326"]) {
      await page.selectOption("#release", release);
      found.push(await rows(page).count());
    }
  }
  deepStrictEqual(found, [1, 1, 0, 0, 1, 1]);
});

pageTest(
  "among 91 plugins one broken plugin is not the headline, and warnings are counted and listed",
  MARKET,
  async (page) => {
    match(await page.innerText("h1"), /^90 of 91 plugins work on all \d+ releases .*, with 30 warnings\.$/);
    strictEqual(await page.innerText("#verdict"), `${NEWEST}: 1 error, 30 warnings`);
    deepStrictEqual(await labels(page), ["plugin p90"]);
    await page.getByRole("button", { name: "30 warnings", exact: true }).click();
    deepStrictEqual(await textsOf(rows(page).locator(".status")), Array(30).fill("loads · 1 warning"));
  },
);

pageTest("a long list starts folded, and a search opens its match", MARKET, async (page) => {
  await page.selectOption("#show", "all");
  deepStrictEqual([await page.locator("summary:visible", { hasText: /^p\d/ }).count(), await rows(page).count()], [
    91,
    0,
  ]);
  await page.fill("#search", "worker-47");
  deepStrictEqual(await labels(page), ["agent worker-47"]);
});

const STOP = { hooks: [{ type: "command", command: "true" }] };
pageTest("rows and plugins of one name are told apart", {
  "one/.claude-plugin/plugin.json": json({ name: "kit" }),
  "one/agents/a.md": agent("helper", "Helps", "tools: Read\n"),
  "one/hooks/hooks.json": json({ hooks: { Stop: [STOP, STOP] } }),
  "two/.claude-plugin/plugin.json": json({ name: "kit" }),
  "two/agents/a.md": agent("helper", "Helps", "tools: Read\n"),
  ".claude/settings.json": json({ permissions: { deny: ["Read(.env)"] } }),
  ".claude/settings.local.json": json({ permissions: { deny: ["Read(.env)"] } }),
}, async (page) => {
  const all = await labels(page);
  deepStrictEqual([...new Set(all)], all);
  const expected = [
    "agent helper kit · two/agents/a.md",
    "hook Stop kit · one/hooks/hooks.json · 2 of 2",
    "rule deny Read(.env) .claude/settings.local.json",
  ];
  for (const label of expected) ok(all.includes(label), `${label} in ${all}`);
  deepStrictEqual(await textsOf(page.locator("summary b", { hasText: "kit" })), ["kit (one)", "kit (two)"]);
});

pageTest("answers that differ by platform are labelled, compared and filtered", INIT, async (page) => {
  const platforms = () => textsOf(rows(page, "implementer").locator(".where"));
  await page.selectOption("#show", "platforms");
  deepStrictEqual(await platforms(), ["Linux and macOS", "Windows with Git Bash", "Windows without Git Bash"]);
  strictEqual(await rows(page, /^(rule|limit)/).count(), 0);
  await rows(page, "implementer").first().locator(".label").click();
  match(await page.innerText("#details"), /On Windows with Git Bash: loads\s+tools\s+.*PowerShell/);
  await page.selectOption("#platform", "Windows without Git Bash");
  deepStrictEqual(await platforms(), ["Windows without Git Bash"]);
  await page.selectOption("#release", "2.1.100");
  strictEqual(await page.innerText("#verdict"), "2.1.100: Claude Code does not start");
  await page.selectOption("#show", "all");
  deepStrictEqual([...new Set(await textsOf(rows(page).locator(".status")))], ["Claude Code does not start"]);
});

pageTest("a row for other platforms does not repeat the name above it", INIT, async (page) => {
  const named = () =>
    rows(page, "implementer").locator(".name").evaluateAll((all) => all.map((node) => node.offsetWidth > 1));
  deepStrictEqual(await named(), [true, false, false]);
  await page.selectOption("#platform", "Windows with Git Bash");
  deepStrictEqual(await named(), [true]);
});

pageTest("a hook that is written for two shells shows what each runs", INIT, async (page) => {
  await page.fill("#search", "hook SessionStart");
  await rows(page).locator(".label").click();
  const [sh, powerShell, ...rest] = await textsOf(page.locator("#details dd code"));
  match(sh, /^in sh: sh \S+guard\.sh" start[^#]*$/);
  match(powerShell, /^in PowerShell: & \S+guard\.ps1" start/);
  deepStrictEqual(rest, []);
});

pageTest("the counts and the first comparison follow the stated target", INIT, async (page) => {
  match(await page.innerText("#totals"), /1 error[^]*the stated target has 1 note$/);
  await page.selectOption("#show", "differs");
  strictEqual(await page.inputValue("#against"), "2.1.85");
  await page.fill("#search", "limit");
  strictEqual(await rows(page).count(), 4);
});

pageTest("an error on one platform is not counted on another", {
  "muster.yaml": "platforms: [linux, windows]\n",
  ".claude/settings.json": json({
    hooks: { Stop: [{ hooks: [{ type: "command", command: "true", shell: "bash" }] }] },
  }),
}, async (page) => {
  await page.selectOption("#platform", "Windows without Git Bash");
  match(await page.innerText("#verdict"), /: 1 error$/);
  await page.selectOption("#platform", "Linux");
  strictEqual(await page.innerText("#verdict"), `${NEWEST}: works`);
});

pageTest(
  "on a phone the details are in view with their row, also after a reload and from the link",
  INIT,
  async (page) => {
    const view = async (page) => ({
      controls: await Promise.all(["#release", "#platform", "#show", "#search"].map((id) => page.inputValue(id))),
      rows: await labels(page),
      details: await page.innerText("#details"),
      inView: [
        await isInView(page.locator("#details h3").first()),
        await isInView(page.locator(".line[aria-current]")),
      ],
    });
    await rows(page, "SessionStart").locator(".label").click();
    deepStrictEqual((await view(page)).inView, [true, true]);
    await page.keyboard.press("Escape");
    await page.selectOption("#release", "2.1.100");
    await page.selectOption("#platform", "Linux");
    await page.selectOption("#show", "changes");
    await page.fill("#search", "managed");
    await rows(page, "concurrency").locator(".label").click();
    const before = await view(page);
    deepStrictEqual(before.inView, [true, true]);
    strictEqual(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    deepStrictEqual(await view(await sent(page, /row=/)), before);
    await page.reload();
    deepStrictEqual(await view(page), before);
    await page.getByRole("button", { name: "Close" }).click();
    strictEqual(await page.locator("#details h3").count(), 0);
  },
  PHONE,
);

pageTest("the link keeps which plugins are open, even when the page is reloaded at once", MARKET, async (page) => {
  await page.selectOption("#show", "all");
  await page.locator("summary", { hasText: /^p7 / }).locator("b").click();
  await page.reload();
  deepStrictEqual(await labels(page), ["plugin p7", "agent worker-7"]);
});

pageTest("a link that does not fit gives a message as text, and the rest of it is used", FLAWED, async (page) => {
  await visit(page, "release=<img src=x>&show=constructor&row=%E0%A4%A&search=depth&__proto__=1");
  match(
    await page.innerText("#notice"),
    /does not know; .*no release "<img src=x>"; .*no filter "constructor"; .*no row/,
  );
  deepStrictEqual([await labels(page), await page.locator("img").count()], [["limit depth"], 0]);
  await page.evaluate(() => location.hash = "release=2.1.100");
  await page.locator("#verdict", { hasText: /^2\.1\.100/ }).waitFor();
  ok(await page.isHidden("#notice"));
});

pageTest("the picker and the slider set the release that the details describe", FLAWED, async (page) => {
  await rows(page, "MessageDisplay").locator(".label").click();
  await page.selectOption("#release", "2.1.152");
  strictEqual(await heading(page), "On 2.1.152: fires");
  await page.locator("#slider").press("Home");
  strictEqual(await page.inputValue("#release"), "2.0.12");
  match(await page.innerText("#verdict"), /^2\.0\.12: /);
});

pageTest("a click on a band picks a release there and shows its finding", manyPlugins(1), async (page) => {
  strictEqual(await page.innerText("#verdict"), `${NEWEST}: works`);
  await page.locator("button.line i.error").last().click();
  match(await page.innerText("#details"), /: dropped[^]*The whole plugin p0 is dropped[^]*plugin-lost/);
  match(await page.innerText("#verdict"), /1 error$/);
});

pageTest(
  "the keyboard alone opens a row, moves through releases, and reaches and closes the details",
  manyPlugins(1),
  async (page) => {
    const focused = () => page.locator(":focus").innerText();
    await page.focus("#slider");
    await press(page, "Tab", "ArrowDown", "Enter");
    strictEqual(await heading(page), `On ${NEWEST}: loads`);
    await press(page, "Shift+ArrowLeft");
    strictEqual(await heading(page), "On 2.1.325: dropped");
    await press(page, "ArrowDown", "Space");
    strictEqual(await heading(page), "On 2.1.325: lost with its plugin");
    await press(page, "ArrowRight");
    strictEqual(await heading(page), "On 2.1.326: loads");
    await press(page, "Tab");
    strictEqual(await focused(), "Close");
    await press(page, "Escape");
    match(await focused(), /worker-0/);
    await press(page, "Home", "Enter");
    doesNotMatch((await labels(page)).join(), /worker-0/);
  },
);

pageTest("the page follows the system into dark mode", FLAWED, async (page) => ok(await followsDarkMode(page, "body")));

pageTest("markup and escapes in names and descriptions are shown as text", HOSTILE, async (page) => {
  await rows(page, "onerror").first().locator(".label").click();
  for (const one of [page, await sent(page, /row=/)]) {
    ok((await one.innerText("#details dl")).includes("<img src=x onerror=document.title='hit'>|[a](b)\\n\\u001b[31m"));
    strictEqual(await one.locator("img").count(), 0);
  }
  ok((await page.locator("summary b").allInnerTexts()).includes("<b>kit|</b>"));
});
