import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { clickBy, open, optimize, picture, scratch, scrollsSideways, shared } from "./harness.js";

/** @param {string[]} args */
function pageOf(...args) {
  const file = path.join(scratch, "page.html");
  optimize(...args, "--html", file);
  return pathToFileURL(file).href;
}

test("a climb, a bhop map and a surf map are drawn, and can be cut by height", async (t) => {
  for (const name of ["kz_cliffez", "bkz_goldbhop", "surf_ski_2"]) {
    const map = shared(t, `maps/${name}.bsp`);
    if (!map) return;
    const page = await open(t, pageOf("map", map), { offline: true });
    const whole = await picture(page);
    assert.ok(whole.drawn > 0.03 && whole.colours > 300, `${name}: ${JSON.stringify(whole)}`);
    for (const layer of await page.locator(".toolbar button:visible", { hasText: /water|triggers/ }).all()) await layer.click();
    assert.notEqual((await picture(page)).hash, whole.hash);
    await page.getByLabel("Show heights up to").press("Home");
    assert.ok((await picture(page)).drawn < whole.drawn / 10);
  }
});

test("a route plays, and its card and its jumps select each other", async (t) => {
  const page = await open(t, pageOf("route", "examples/blocks.toml", "--quick"));
  const rows = page.locator("tr[data-from]");
  const hashes = [(await picture(page)).hash];
  await rows.nth(2).click();
  await page.waitForSelector("tr[aria-selected]:nth-child(3)");
  assert.equal(await page.textContent(".timeline output"), `${Number(await rows.nth(2).getAttribute("data-from")).toFixed(2)} s`);
  // The camera now looks at the middle of that jump, just above its line.
  await page.click("[aria-label=Play]");
  await page.waitForSelector("tr[aria-selected]:last-child");
  await page.waitForSelector("[aria-label=Play]");
  const view = /** @type {{width: number, height: number}} */ (await page.locator(".world").boundingBox());
  await page.click(".world", { position: { x: view.width / 2, y: view.height / 2 + view.height / 32 } });
  await page.waitForSelector("tr[aria-selected]:nth-child(3)");
  assert.ok(Number(await page.textContent(".speed")) > 200);
  for (const control of ["by speed", "follow", "first person"]) {
    await page.click(`button:text-is("${control}")`);
    hashes.push((await picture(page)).hash);
  }
  await page.click("button:text-is('fly')");
  await page.locator(".world").press("s", { delay: 1500 });
  assert.equal(new Set([...hashes, (await picture(page)).hash]).size, 5);
});

test("a click gives a place where a route can start", async (t) => {
  const page = await open(t, pageOf("route", "examples/tower.toml", "--quick"));
  await clickBy(page, "start", -30, -50);
  const place = String(await page.textContent(".picked code"));
  assert.match(place, /^-?\d+,-?\d+,37$/);
  assert.match(optimize("route", "examples/tower.toml", "--quick", "--from", place), /^Route through/);
});

test("two runs are shown together, and names stay text", async (t) => {
  const other = path.join(scratch, "<img src=x>.csv");
  writeFileSync(other, readFileSync("examples/hopping.csv"));
  const page = await open(t, pageOf("improve", "examples/hopping.csv", "--quick", "--with", other), { viewport: { width: 375, height: 700 } });
  await picture(page);
  assert.match(String(await page.textContent(".legend")), /hopping\.csv3\.00 s <img src=x>\.csv$/);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(!(await scrollsSideways(page)));
});

test("a run from another world is refused", () => {
  assert.throws(() => pageOf("route", "examples/tower.toml", "--quick", "--with", "examples/hopping.csv"), /not made on this map or course/);
});

test("a door moves as the run plays", async (t) => {
  const page = await open(t, pageOf("replay", "results/testdata/traces/cs16-live/live-door-button.csv"));
  // With the player and the run cut away, only what moves can change the picture.
  await page.getByLabel("Show heights from").fill("90");
  const before = await picture(page);
  await page.getByLabel("Time").fill("2.5");
  assert.notEqual((await picture(page)).hash, before.hash);
});

test("without script or WebGL a page still has its figures and plots", async (t) => {
  const url = pageOf("route", "examples/hops.toml", "--quick");
  const plain = await open(t, url, { javaScriptEnabled: false });
  const flat = await open(t, url);
  await flat.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
  await flat.reload();
  await flat.waitForSelector("text=no WebGL 2");
  for (const page of [plain, flat]) {
    assert.equal(await page.locator("svg:visible").count(), 4);
    assert.match(String(await page.textContent("dl")), /frames/);
  }
});
