import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import { scaffold, tryParseTarget } from "../../../mod.ts";
import { folderWith, ROOT } from "../../support/cli.ts";
import { followsDarkMode, isInView, pageTests, PHONE, sent, visit } from "./browser.ts";

let built;
Deno.test.beforeAll(() => {
  built = folderWith({ "elsewhere.html": "<p>Another page" });
  execFileSync(Deno.execPath(), ["task", "--quiet", "example", "playground", "--build", "--out", built], { cwd: ROOT });
});
const test = pageTests();
const pageTest = (name, body, options) => test(name, () => pathToFileURL(`${built}/index.html`).href, body, options);

const json = (value) => JSON.stringify(value, null, 2);
const hooks = (command, matcher) => ({ hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command }] }] } });
const packed = (text) => deflateRawSync(text).toString("base64url");
const SETTINGS = json({ permissions: { deny: ["Write(.env)"] } });

/** Pastes in place of all the text. */
async function paste(page, text) {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.locator(".cm-content").evaluate((node, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    node.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

async function addFile(page, text) {
  await page.click("#add");
  await paste(page, text);
}

async function rename(page, path) {
  await page.fill("#path", path);
  await page.press("#path", "Enter");
}

/** What the page shows once it has caught up. */
async function shown(page) {
  await page.locator("#output:not([aria-busy])").waitFor();
  return {
    path: await page.inputValue("#path"),
    text: (await page.locator(".cm-line").allTextContents()).join("\n"),
    verdict: await page.innerText("#verdict"),
    colour: await page.getAttribute("#verdict", "class"),
    rules: (await page.locator("#findings .finding .muted").allInnerTexts()).map((place) => place.split(" · ")[1]),
    answers: await page.innerText("#answers"),
  };
}

pageTest("a pasted file is read as what it is, and gets its findings", async (page) => {
  const cases = [
    [json({ name: "my kit" }), "my-plugin/.claude-plugin/plugin.json", "plugin-lost"],
    [json(hooks("true", "bash")), "my-plugin/hooks/hooks.json", "hook-matcher-dead"],
    [
      "---\nname: pdf\ndescription: Reads PDFs\nallowed_tools: Read\n---\n# PDF\n",
      ".claude/skills/pdf/SKILL.md",
      "skill-field-ignored",
    ],
    [json({ name: "team", plugins: [] }), ".claude-plugin/marketplace.json", "marketplace-refused"],
    [json({ mcpServers: { a: { command: "npx a-server" } } }), ".mcp.json", "server-cannot-start"],
    [json({ go: { extensionToLanguage: { ".go": "go" } } }), "my-plugin/.lsp.json", "lsp-server-skipped"],
    ["format: 1\nname: kit\ntarget: soon\n", "my-plugin/muster.yaml", "spec-invalid"],
    ["---\nname: a\ndescription: Reads\ntools: Raed\n---\nYou read.\n", ".claude/agents/a.md", "tool-unknown"],
    [SETTINGS, ".claude/settings.json", "path-rule-unused"],
    [`\`\`\`json\n${SETTINGS}\n\`\`\``, ".claude/settings.json", "settings-voided"],
    [json({ allowManagedHooksOnly: true, modle: "opus" }), "/etc/claude-code/managed-settings.json", "setting-unknown"],
    [
      "---\ndescription: Fixes\nallowed_tools: Read\n---\nFix $ARGUMENTS.\n",
      ".claude/commands/command.md",
      "skill-field-ignored",
    ],
    ["format: 1\nname: kit\ndeny: [Write(.env)]\n", "my-plugin/muster.yaml", "path-rule-unused"],
  ];
  for (const [text, expected, rule] of cases) {
    await paste(page, text);
    const { path, rules, colour } = await shown(page);
    deepStrictEqual([path, rules.includes(rule), colour === "is-ok"], [expected, true, false], `${path}: ${rules}`);
  }
});

pageTest("good news says what the file was read as, and its other places are one click away", async (page) => {
  const cases = [
    ["# Shop\n\nRun the tests.\n", "CLAUDE.md"],
    ["---\nname: Terse\ndescription: Short\nkeep-coding-instructions: true\n---\nBe brief.\n", "output style"],
    ["---\nname: a\ndescription: Plans\ntools: Read\npermissionMode: plan\n---\nYou plan.\n", "agent"],
  ];
  for (const [text, noun] of cases) {
    await visit(page, "target=latest");
    await paste(page, text);
    match((await shown(page)).verdict, new RegExp(`^Works on [\\d.]+ as a project's ${noun}\\.$`));
  }
  await page.getByRole("button", { name: "a plugin's agent" }).click();
  await shown(page);
  match(await page.innerText("#findings"), /permissionMode/);
});

pageTest("a muster.yaml is checked for its own target and platforms until others are chosen", async (page) => {
  await paste(page, scaffold({ name: "kit" }).files["muster.yaml"]);
  match((await shown(page)).verdict, /^Works on 2\.1\.85 to /);
  strictEqual(await page.locator("#platforms :checked").count(), 3);
  await page.uncheck("#windows");
  await page.fill("#target", "2.1.70");
  deepStrictEqual([(await shown(page)).rules.includes("plugin-lost"), await page.isChecked("#windows")], [true, false]);
});

pageTest("the keyboard alone gets into the editor, out of it, and from a finding back to its place", async (page) => {
  const tabTo = async (selector) => {
    for (let presses = 0; await page.locator(`${selector}:focus`).count() === 0; presses++) {
      ok(presses < 20, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".cm-content");
  await tabTo("#call");
  await tabTo(".place");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("  ]");
  match((await shown(page)).verdict, /^Works on/);
});

pageTest("a file that is read as something else, or not at all, never works", async (page) => {
  await paste(page, json({ name: "kit" }));
  match((await shown(page)).verdict, /^Works on/);
  await page.selectOption("#kind", "a project's settings.json");
  match((await shown(page)).verdict, /is read as a project's settings\.json, but looks like a plugin's plugin\.json/);
  await page.getByRole("button", { name: "Read it as a plugin's plugin.json" }).click();
  match((await shown(page)).verdict, /^Works on/);
  await rename(page, "plugin.json");
  match((await shown(page)).verdict, /^plugin\.json is not checked: Muster reads no file at this path/);
});

pageTest("nothing is said of a file that is not there, and a script that is pasted is checked", async (page) => {
  const settings = {
    ...hooks('"$CLAUDE_PROJECT_DIR/check.sh"'),
    permissions: { deny: ["Agent(auditor)"] },
    outputStyle: "Terse",
  };
  await page.fill("#target", "latest");
  await paste(page, json(settings));
  deepStrictEqual([(await shown(page)).rules, (await shown(page)).colour], [[], "is-ok"]);
  await addFile(page, "#!/bin/sh\nexit 0\n");
  await rename(page, "check.sh");
  deepStrictEqual([(await shown(page)).rules, (await shown(page)).colour], [[], "is-ok"]);
  await page.check("#crlf");
  deepStrictEqual((await shown(page)).rules, ["hook-script-crlf"]);
});

pageTest("the headline counts warnings, and is not green", async (page) => {
  await paste(page, json({ model: "opus", modle: "opus", colour: "red" }));
  const { verdict, colour } = await shown(page);
  match(verdict, /^2 warnings, and no error, on 2\./);
  strictEqual(colour, "is-warning");
});

pageTest("a mistyped target is answered with forms that work in the page", async (page) => {
  await page.fill("#target", "lastest");
  const { verdict, rules } = await shown(page);
  const offered = [...verdict.split(": give")[1].matchAll(/"([^"]+)"/g)].map(([, form]) => form);
  const listed = await page.locator("#targets option").allTextContents();
  deepStrictEqual([offered.length, [...offered, ...listed].filter((form) => !tryParseTarget(form)), rules], [
    3,
    [],
    [],
  ]);
  await page.fill("#target", "installed");
  match((await shown(page)).verdict, /give that version in its place/);
});

pageTest("target, platforms and line ends change the findings", async (page) => {
  await page.fill("#target", "2.1.85 - 2.1.358");
  strictEqual((await shown(page)).verdict, "1 error. Works only on 2.1.85 to 2.1.112, 2.1.302 to 2.1.358.");
  strictEqual(await page.locator(".band i.error").first().getAttribute("data-from"), "2.1.113");
  await paste(page, "---\nname: a\ndescription: Use when: asked\ntools: Read\n---\n");
  await page.check("#crlf");
  match((await shown(page)).verdict, /Works only on 2\.1\.333 to 2\.1\.358/);
  await paste(page, json({ permissions: { deny: ["Bash(curl *)"] } }));
  ok(!(await shown(page)).rules.includes("permission-misses-powershell"));
  await page.check("#windows");
  await shown(page);
  match(await page.innerText("#findings"), /permission-misses-powershell · On .* \(Windows\)/);
});

pageTest("after Back, a reload or from the link, the result is for the text shown", async (page) => {
  await addFile(page, SETTINGS);
  await page.fill("#call", "Edit(.env)");
  await page.locator(".cm-line", { hasText: "Write" }).click();
  await page.keyboard.press("End");
  // The page is left before it has caught up with this.
  await page.keyboard.insertText(', "Edit(.env)"');
  await page.goto(pathToFileURL(`${built}/elsewhere.html`).href);
  await page.goBack();
  const back = await shown(page);
  match(back.text, /"Write\(\.env\)", "Edit\(\.env\)"/);
  match(back.answers, /^deny on/);
  deepStrictEqual(await shown(await sent(page, /files=/)), back);
  await page.reload();
  deepStrictEqual(await shown(page), back);
  await page.goForward();
  await page.goBack();
  deepStrictEqual(await shown(page), back);
});

pageTest("on a phone the findings are in view while one types, also above a keyboard", async (page) => {
  await paste(page, SETTINGS + "\n".repeat(80));
  for (const height of [800, 440]) {
    await page.setViewportSize({ width: 390, height });
    await page.keyboard.type(" ");
    await shown(page);
    for (const part of [".cm-editor", "#verdict", "#findings .finding p"]) {
      ok(await isInView(page.locator(part).first()), `${part} at ${height}`);
    }
  }
  strictEqual(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, PHONE);

pageTest("findings are drawn on the text beside line numbers, and lead to their place in any file", async (page) => {
  await addFile(page, SETTINGS);
  await shown(page);
  strictEqual(await page.innerText(".cm-lintRange-error"), '"Write(.env)"');
  strictEqual(await page.locator(".cm-lineNumbers .cm-gutterElement").last().innerText(), "7");
  await page.hover(".cm-lintRange-error");
  match(await page.innerText(".cm-tooltip-lint"), /help: write Edit\(\.env\)/);
  await page.getByRole("button", { name: "my-plugin/agents/reviewer.md:7" }).click();
  strictEqual((await shown(page)).path, "my-plugin/agents/reviewer.md");
  strictEqual(await page.evaluate(() => String(getSelection())), "]");
});

pageTest("files are checked together, and can be renamed, removed and put back", async (page) => {
  const tabs = async () => (await page.locator(".tab").allInnerTexts()).map((text) => text.replace(/ \d+$/, ""));
  await page.fill("#target", "latest");
  await addFile(page, json({ permissions: { deny: ["Agent(reviewer)"] } }));
  deepStrictEqual((await shown(page)).rules, ["agent-rule-misses"]);
  for (
    const [path, message] of [["my-plugin/agents/reviewer.md", /already/], ["../a.json", /write a path/], [
      "my-plugin",
      /cannot both/,
    ]]
  ) {
    await rename(page, path);
    match(await page.innerText("#notice"), message);
  }
  await rename(page, ".claude/settings.local.json");
  deepStrictEqual(await tabs(), ["reviewer.md", "settings.local.json"]);
  await page.locator(".tab").first().click();
  await page.click("#remove");
  deepStrictEqual([await tabs(), (await shown(page)).rules], [["settings.local.json"], []]);
  await page.getByRole("button", { name: "Put it back" }).click();
  deepStrictEqual((await shown(page)).rules, ["agent-rule-misses"]);
});

pageTest("files that are opened keep their names, byte order marks and line ends", async (page) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("#chooser", [
    file("plugin.json", json({ name: "kit" })),
    file("audit.md", "\uFEFF---\r\nname: audit\r\ndescription: Audits\r\ntools: Read\r\n---\r\n"),
  ]);
  await page.locator(".tab", { hasText: "audit.md" }).waitFor();
  const { path, rules } = await shown(page);
  deepStrictEqual([path, rules, await page.isChecked("#crlf"), await page.locator(".tab").count()], [
    "my-plugin/agents/audit.md",
    ["agent-hollowed"],
    true,
    2,
  ]);
});

pageTest(
  "a call is decided with its rule, in the chosen mode, and one that cannot be read gets a message",
  async (page) => {
    await page.fill("#target", "latest");
    await paste(page, json({ permissions: { allow: ["Bash(git push *)"], deny: ["Bash(git push --force*)"] } }));
    await page.fill("#call", "Bash(git push origin main --force)");
    match(
      (await shown(page)).answers,
      /^allow on [^]*The deny rule Bash\(git push --force\*\) in \.claude\/settings\.json does not decide it/,
    );
    ok(await isInView(page.locator("#answers .finding")));
    await page.fill("#call", "Bash(make)");
    await page.selectOption("#mode", "dontAsk");
    match((await shown(page)).answers, /^deny on .*, in dontAsk mode/);
    await page.fill("#as", "nobody");
    match((await shown(page)).answers, /no agent has the id nobody/);
  },
);

pageTest("a broken or hostile link gives a message, and the page still works", async (page) => {
  const files = (list) => `files=${packed(JSON.stringify(list))}`;
  const links = [
    ["files=%%%", /damaged or cut off/],
    [files([{ path: "CLAUDE.md", text: SETTINGS }]).slice(0, -9), /damaged or cut off/],
    [files({ length: 1 }), /no list of files/],
    [files([null]), /no list of files/],
    [files([{ path: "../a", text: "" }]), /path that cannot be used/],
    [files(Array.from({ length: 51 }, (_, n) => ({ path: `${n}.md`, text: "" }))), /over 50 files/],
    [`files=${packed(" ".repeat(50_000_000))}`, /over 1 MB/],
    ["platforms=<img src=x>&mode=root", /no platform "<img src=x>"; .*no permission mode "root"/],
  ];
  for (const [fragment, message] of links) {
    await visit(page, fragment);
    match(await page.innerText("#notice"), message);
    deepStrictEqual((await shown(page)).rules, ["agent-hollowed"]);
  }
});

pageTest("a text too large for the link is still checked, and the page says that the link lacks it", async (page) => {
  await paste(page, json({ modle: "x".repeat(1_100_000) }));
  const { path, colour } = await shown(page);
  deepStrictEqual([path, colour === "is-ok"], [".claude/settings.json", false]);
  match(await page.innerText("#lack"), /link does not hold .* over 1 MB/);
  ok(await page.isDisabled("#share"));
  await paste(page, SETTINGS);
  await page.locator("#share:enabled").waitFor();
  strictEqual(await page.textContent("#lack"), "");
});

pageTest("markup in a path, a text, a call or a target stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const files = [{
    path: `${markup}/.claude/settings.json`,
    text: json({ permissions: { deny: [`Write(${markup})`] } }),
  }, { path: "__proto__", text: "x" }];
  await visit(
    page,
    new URLSearchParams({ files: packed(JSON.stringify(files)), call: `Bash(echo "${markup}")`, open: markup }),
  );
  await shown(page);
  for (const part of ["#findings", "#bands"]) ok((await page.innerText(part)).includes(markup), part);
  strictEqual(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
  await page.fill("#target", markup);
  ok((await shown(page)).verdict.includes(markup));
});

pageTest("nothing leaves the browser, and the page is not allowed to send anything", async (fromDisk, trouble) => {
  const asked = [];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const { pathname, search } = new URL(url);
    asked.push(pathname + search);
    const type = { html: "text/html", css: "text/css", js: "text/javascript" }[pathname.split(".")[1]];
    return type
      ? new Response(fs.readFileSync(built + pathname), { headers: { "content-type": type } })
      : new Response();
  });
  const origin = `http://127.0.0.1:${server.addr.port}`;
  await using context = await fromDisk.context().browser().newContext({
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.on("request", (request) => request.url().startsWith(`${origin}/`) || trouble.push(request.url()));
  const page = await context.newPage();
  await page.goto(`${origin}/index.html`);
  await paste(page, SETTINGS);
  await page.fill("#call", "Read(.env)");
  await page.click("#share");
  await page.locator("#notice", { hasText: "copied" }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  match(copied, /\/index\.html#call=.*files=/);
  await page.reload();
  doesNotMatch((await shown(page)).verdict, /Works/);
  strictEqual(await page.evaluate(() => fetch("/sent").then(() => "sent", () => "refused")), "refused");
  deepStrictEqual([...new Set(asked)].sort(), ["/index.html", "/main.js", "/playground.css", "/shared.css"]);
  deepStrictEqual(await context.storageState(), { cookies: [], origins: [] });
});

pageTest("the editor follows the system into dark mode", async (page) => ok(await followsDarkMode(page, ".cm-editor")));
