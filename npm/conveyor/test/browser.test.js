// Plays the example in Chromium, from the folder that the manual made of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { after, test } from "node:test";
import { createConveyorSort, generateConveyorSort } from "playfield-conveyor";
import { chromium } from "playwright-core";
import { build, createServer } from "vite";

const executablePath = process.env.PLAYFIELD_BROWSER ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--no-proxy-server"] });
after(() => browser.close());

const levels = JSON.parse(readFileSync("levels.json", "utf8"));
const [WIDTH, HEIGHT] = [720, 1280];

async function open(t, url, viewport) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

// It serves files as they are, and knows only two types.
async function servePlainly(t, policy) {
  const server = createPlainServer((request, response) => {
    const isScript = request.url.endsWith(".js");
    if (policy) response.setHeader("Content-Security-Policy", policy);
    response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
    response.end(isScript || request.url.endsWith(".html") ? readFileSync(`.${request.url}`) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const until = (page, condition) =>
  page.waitForFunction(`(({ sort, number }) => sort && ${condition})(window.phaser?.scene.getScene("level") ?? {})`);

const shoot = (page, name) => process.env.PLAYFIELD_SHOTS && page.screenshot({ path: `${process.env.PLAYFIELD_SHOTS}/phaser-${name}.png` });

// Clicks a shooter or a button, once it has come to rest.
async function click(page, name) {
  const found = await page.waitForFunction((name) => {
    const all = window.phaser?.scene.getScene("level")?.children?.list.flatMap((child) => [child, ...(child.list ?? [])]);
    const thing = all?.find((child) => child.name === name && child.visible);
    if (!thing) return false;
    const [{ tx: x, ty: y }, last] = [thing.getWorldTransformMatrix(), window.lastSeen];
    window.lastSeen = { x, y, frame: window.phaser.loop.frame };
    return last && last.frame < window.phaser.loop.frame && Math.hypot(x - last.x, y - last.y) < 0.5 && { x, y };
  }, name);
  const [{ x, y }, box] = [await found.jsonValue(), await page.locator("canvas").boundingBox()];
  await page.mouse.click(box.x + (x * box.width) / WIDTH, box.y + (y * box.height) / HEIGHT);
}

async function launch(page, id) {
  await until(page, "number >= 0");
  const before = await page.evaluate("phaser.scene.getScene('level').actions.length");
  await click(page, id);
  await page.waitForFunction((before) => window.phaser.scene.getScene("level").actions.length > before, before);
}

test("the curve rises", () => {
  const [header, ...rows] = readFileSync("pack/grades.csv", "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const rates = rows.map((row) => Number(row[header.indexOf("win_rate")]));
  assert.equal(rates.length, levels.length);
  assert.ok(rates[0] > 0.85 && rates.at(-1) < 0.52 && rates.every((rate, i) => i < 2 || rate < rates[i - 2]), String(rates));
});

test("under Vite, the first level is won and its game saved", async (t) => {
  const vite = await createServer({ server: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
  await vite.listen();
  t.after(() => vite.close());
  const page = await open(t, vite.resolvedUrls.local[0], { width: 900, height: 640 });
  for (const [i, id] of levels[0].solution.entries()) {
    await launch(page, id);
    if (i === 1) await shoot(page, "playing");
    await until(page, "(!sort.busy || sort.status === 'won')");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save this game")]);
  await download.saveAs("game.json");
  await shoot(page, "won");
  await click(page, "Next level");
  await until(page, "number === 1");
});

// Finds launches that lose, by always sending the front shooter that lands the fewest shots.
function losing(config) {
  const [game, ids] = [createConveyorSort(config), []];
  while (game.status === "playing") {
    const fronts = game.available().filter(({ ok, from }) => ok && from === "column");
    ids.push(fronts.reduce((a, b) => (game.lap(b.id).hits < game.lap(a.id).hits ? b : a)).id);
    game.launch(ids.at(-1));
    game.advance(10);
  }
  assert.equal(game.status, "lost");
  return ids;
}

test("built and on a phone, the last level is lost and continued, and the command agrees", async (t) => {
  const page = await open(t, `${await servePlainly(t)}/dist/index.html`, { width: 390, height: 700 });
  await click(page, "Restart");
  await page.evaluate((number) => void window.phaser.scene.getScene("level").scene.restart({ number }), levels.length - 1);
  await until(page, "number > 0");
  for (const id of losing(levels.at(-1).config)) {
    await launch(page, id);
    await until(page, "!sort.busy");
  }
  await shoot(page, "lost");
  await click(page, "Play on with one more slot");
  await launch(page, "Shuffle");
  const log = await page.evaluate(() => {
    const { actions, sort } = window.phaser.scene.getScene("level");
    return { actions, tick: sort.state.tick, benchPeak: sort.state.benchPeak };
  });
  const file = `pack/levels/${String(levels.length).padStart(4, "0")}.json`;
  const ruling = execFileSync("playfield", ["conveyor", "replay", file, "--events", "-"], { input: JSON.stringify(log) });
  assert.deepEqual(JSON.parse(ruling).boosters, { continueRun: 1, shuffle: 1 });
});

test("the package is a plain module in a page, under a strict content security policy", async (t) => {
  const page = await open(t, await servePlainly(t, "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"));
  const level = await page.evaluate(async () => {
    const { generateConveyorSort, replayConveyor } = await import("/node_modules/playfield-conveyor/src/index.js");
    const { config, solution } = generateConveyorSort({ seed: 7 });
    return { solution, won: replayConveyor(config, solution).won };
  });
  const { solution } = JSON.parse(execFileSync("playfield", ["conveyor", "generate", "--seed", "7"]));
  assert.deepEqual(level, { solution, won: true });
});

test("in a worker that Vite built, a message sent at once is answered", async (t) => {
  const files = {
    "index.html": '<script type="module" src="./page.js"></script>',
    "page.js": `
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => { window.solution = data; };
      worker.postMessage({ seed: 7 });`,
    "worker.js": `
      onmessage = async ({ data }) => postMessage((await import("playfield-conveyor")).generateConveyorSort(data).solution);`,
  };
  mkdirSync("worker", { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`worker/${name}`, text);
  await build({ root: "worker", base: "./", worker: { format: "es" }, logLevel: "error" });
  const page = await open(t, `${await servePlainly(t)}/worker/dist/index.html`);
  const solution = await page.waitForFunction("window.solution");
  assert.deepEqual(await solution.jsonValue(), generateConveyorSort({ seed: 7 }).solution);
});
