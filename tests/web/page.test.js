// The page in headless Chromium: $CHROMIUM, else the one on PATH.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

import { BUILD, ROOT, WORK, command, run } from "./support.js";

const servers = [];
process.on("exit", () => servers.forEach((server) => server.kill()));

/** Serves a folder as `make web` does, on a free port. */
async function serve(folder) {
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"];
  const stdio = ["ignore", "pipe", "ignore"];
  const server = spawn(process.env.PYTHON ?? "python3", words, { stdio });
  servers.push(server);
  const [banner] = await once(server.stdout, "data");
  return `http://127.0.0.1:${/port (\d+)/.exec(banner)[1]}/`;
}

run(join(ROOT, "scripts/web-site"), [join(BUILD, "wasm/package"), "sample", "--sample"]);
const sampleSite = await serve(join(WORK, "sample"));
const site = await serve(join(BUILD, "web"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("sh", ["-c", "command -v chromium"]).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => {
  servers.forEach((server) => server.kill());
  return browser.close();
});

const shows = (page, id, text) => page.locator(id, { hasText: text }).waitFor();
const shoot = (page, name) =>
  page.screenshot({ path: join(BUILD, `screenshots/${name}.png`), fullPage: true });
const pick = (page, name, content) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
const offered = (page) => page.locator("#options bdi").allTextContents();

/** A test on the loaded page, which fails on any script error, refused load or outside request. */
function pageTest(name, body, { address = site, ...options } = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
    try {
      await page.goto(address);
      await shows(page, "#status", "entries");
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

pageTest("the three panes work by keyboard alone", async (page) => {
  const tabTo = async (id) => {
    for (let tabs = 0; (await page.locator(`${id}:focus`).count()) === 0; tabs++) {
      assert.ok(tabs < 25, `Tab does not reach ${id}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#phone");
  await page.keyboard.type("64642 2272");
  assert.equal(await page.textContent("#message"), "Minha casa");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#spoken"), /^capa, 2 of \d+$/);

  await tabTo("#query");
  await page.keyboard.type("essessao");
  assert.equal((await offered(page))[0], "exceção");
  await page.keyboard.press("ArrowDown");
  await shoot(page, "desktop");
  await page.keyboard.press("Enter");
  assert.equal(await page.inputValue("#query"), "exceção");
  assert.match(await page.textContent("#verdict"), /^Spelt right/);
  await page.keyboard.press("Escape");
  assert.equal(await page.getAttribute("#query", "aria-expanded"), "false");

  await tabTo("#text");
  await page.keyboard.press("Control+A");
  await page.keyboard.type("😀 Gato xpto sol");
  assert.deepEqual(await page.locator("mark").allTextContents(), ["Cat", "sun"]);
  assert.deepEqual(await page.locator("rt").allTextContents(), ["Gato", "sol"]);
});

pageTest("every control has a name for screen readers", async (page) => {
  await page.click("summary");
  const tree = await page.locator("body").ariaSnapshot();
  const controls = tree.match(/- '?(button|combobox|textbox|listbox|application)\b.*/g);
  const unnamed = controls.filter((line) => !/^- '?\w+ "/.test(line));
  assert.ok(controls.length > 20);
  assert.deepEqual(unnamed, []);
});

pageTest("English, and every built-in layout", async (page) => {
  await page.selectOption("#dictionary", "English (US)");
  await shows(page, "#status", "English");
  assert.equal((await offered(page))[0], "receive");
  await page.locator("#phone").pressSequentially("843 96753");
  assert.equal(await page.textContent("#message"), "The world");
  await page.selectOption("#glossary", "English → Português");
  await shows(page, "#translation", "gato");

  const layouts = readdirSync(join(ROOT, "data/layouts")).map((file) => parse(file).name);
  assert.deepEqual((await page.locator("#layout option").allTextContents()).sort(), layouts.sort());
  await page.selectOption("#layout", "ru");
  assert.equal(await page.textContent('[data-key="2"] small'), "абвг");
});

pageTest(
  "it works by touch at phone width, and nothing spills",
  async (page) => {
    for (const key of "2272") {
      await page.tap(`[data-key="${key}"]`);
    }
    await page.locator("#candidates").getByText("Cara", { exact: true }).tap();
    assert.equal(await page.textContent("#message"), "Cara ");
    await shoot(page, "phone");
    const long = "a".repeat(200);
    await page.tap("summary");
    await pick(page, `${long}.tsv`, `gato\t${long}\n`);
    await shows(page, "#translation", long);
    await pick(page, `${long}.txt`, `${long}\n`);
    await shows(page, "#status", "keypad");
    await page.fill("#query", "aaa");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" },
);

pageTest("the user's files, as they are saved", async (page) => {
  await page.fill("#text", "maçã");
  await pick(page, "excel.txt", Buffer.from("\uFEFFmaçã\tfruit\r\n", "utf16le"));
  await shows(page, "#translation", "fruit");
  await pick(page, "old.csv", Buffer.from("maçã;pomme\n", "latin1"));
  await shows(page, "#translation", "pomme");
  await shows(page, "#status", "Windows-1252");
  await pick(page, "list.txt.gz", gzipSync("jabuticaba\ncupuaçu\n"));
  await shows(page, "#status", "list.txt.gz: 2 entries");
  await page.fill("#query", "cupuasu");
  assert.equal((await offered(page))[0], "cupuaçu");
  command("build - -o own.vbt", "maçã\tApfel\n");
  await pick(page, "own.vbt", readFileSync(join(WORK, "own.vbt")));
  await shows(page, "#translation", "Apfel");
});

pageTest("a bad file says why, and what was in use stays", async (page) => {
  await page.fill("#text", "sol");
  await pick(page, "bad.vbt", "not a lexicon");
  await shows(page, "#problem", "bad.vbt: ");
  await pick(page, "twice.tsv", "sol\tstar\nsol\tG\n");
  await shows(page, "#problem", "twice.tsv:2: ");
  assert.equal(await page.textContent("mark"), "sun");
  await page.click("summary");
  await page.selectOption("#duplicates", "first");
  await shows(page, "#translation", "star");
  assert.equal(await page.textContent("#problem"), "");
});

pageTest("a dictionary that fails to load can be tried again", async (page) => {
  await page.route("**/en_US.vbt", (route) => route.abort(), { times: 1 });
  await page.selectOption("#dictionary", "English (US)");
  await shows(page, "#problem", "en_US.vbt could not be loaded");
  assert.equal(await page.inputValue("#dictionary"), "Português (Brasil)");
  await page.selectOption("#dictionary", "English (US)");
  await shows(page, "#status", "English");
});

pageTest("users' text stays text", async (page) => {
  const tag = "<img src=x>";
  await page.fill("#text", `gato ${tag}`);
  await pick(page, `${tag}.tsv`, `gato\t${tag}\n`);
  await shows(page, "mark", tag);
  await pick(page, `${tag}.txt`, `${tag}\n`);
  await shows(page, "#status", `${tag}.txt`);
  await page.fill("#query", "<img");
  assert.deepEqual(await offered(page), [tag]);
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("a long text is translated whole, though not all marked", async (page) => {
  await page.fill("#text", "sol ".repeat(2500));
  assert.equal(await page.locator("mark").count(), 2000);
  assert.equal((await page.textContent("#translation")).match(/sun/g).length, 2500);
});

pageTest(
  "without Debian's data it has the sample",
  async (page) => {
    assert.equal((await offered(page))[0], "coração");
    await shows(page, "#translation", "Good morning");
  },
  { address: sampleSite },
);
