import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { clickBy, openStudio, optimize, picture, scratch, scrollsSideways, shared } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
async function answer(page) {
  await page.click("text=Find out");
  await page.waitForSelector("[data-state=finished]");
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} content
 */
async function drop(page, name, content) {
  await page.waitForSelector("form");
  const dataTransfer = await page.evaluateHandle(([called, base64]) => {
    const held = new DataTransfer();
    held.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], called));
    return held;
  }, [name, content.toString("base64")]);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/**
 * @param {Page} page
 * @param {string} label
 */
async function download(page, label) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click(`.saving a:text-is("${label}")`)]);
  const file = path.join(scratch, saved.suggestedFilename());
  await saved.saveAs(file);
  return file;
}

test("places are clicked on an example, and the command gives the same route", async (t) => {
  const page = await openStudio(t);
  await page.selectOption("#field-file", { label: "example: tower.toml" });
  await page.waitForFunction(() => !document.querySelector(".toolbar [title^=Mark]:not([hidden])"));
  await page.click(".field:has(#field-from) button");
  await clickBy(page, "start", -50, 20);
  await page.waitForFunction(() => /** @type {HTMLInputElement} */ (document.getElementById("field-from")).value);
  await clickBy(page, "start", 120, 10);
  assert.match(await page.inputValue("#field-to"), /,37$/);
  await page.check("#field-quick");
  await answer(page);
  const [, ...args] = String(await page.textContent("#result code")).split(" ");
  assert.ok(optimize(...args).includes(String(await page.textContent("#result dd"))), args.join(" "));
});

test("a dropped map is searched, reloaded, stopped and downloaded", async (t) => {
  const map = shared(t, "maps/corpus/bhop_minimountain.bsp");
  if (!map) return;
  const page = await openStudio(t);
  await drop(page, path.basename(map), readFileSync(map));
  await page.waitForSelector("#field-file option:checked:text('minimountain')", { state: "attached" });
  await page.selectOption("#field-player", { label: "a machine (TAS)" });
  await page.click("summary");
  await page.fill("#field-time", "10m");
  await page.fill("#field-effort", "4");
  await page.click("text=Find out");
  await page.waitForSelector("text=Best so far");
  await page.reload();
  await page.waitForSelector("text=Best so far");
  const shown = await picture(page);
  assert.ok(shown.drawn > 0.05 && shown.colours > 300, JSON.stringify(shown));
  assert.equal(await page.inputValue("#field-player"), "a machine (TAS)");
  await page.click("button:text-is('Stop')");
  await page.waitForSelector("h1:text('Route through bhop_minimountain.bsp')");
  copyFileSync(map, path.join(scratch, path.basename(map)));
  const { frames } = JSON.parse(optimize("replay", await download(page, "Tape"), "--json"));
  // A bot runs from press to press, and the tape has the run-up too.
  const timed = Number(/(\d+) frames/.exec(String(await page.textContent("#result dd")))?.[1]);
  assert.ok(timed < frames, `${timed} of ${frames} frames are timed`);
  assert.equal(readFileSync(await download(page, "Bot file")).length, 25 * timed);
  // The route needs still blocks, which sink where a script plays.
  assert.equal(await page.locator('.saving a:text-is("Script")').count(), 0);
  assert.match(readFileSync(await download(page, "Page"), "utf8"), /id="scene"/);
  await page.click("text=Keep the run");
  await page.waitForSelector(".legend :text('route-1.csv')");
});

test("a dropped demo is reviewed, and another file is refused by name", async (t) => {
  const demo = shared(t, "demos/kz_longjumps2_dcj274.dem");
  if (!demo) return;
  const page = await openStudio(t);
  await drop(page, "run.dem", readFileSync(demo));
  await page.waitForSelector("h1:text('Review of a double count jump of 274.70')");
  await drop(page, "maps.zip", Buffer.from("PK\x03\x04"));
  await page.waitForSelector("#notice:text('maps.zip is an archive')");
});

test("each short form answers with a plot on a narrow screen, and an error stands beside its field", async (t) => {
  const page = await openStudio(t, { viewport: { width: 375, height: 700 } });
  for (const title of ["Chain", "Jump", "Gap", "Wheel", "Jumpbug", "Overbounce", "FOG"]) {
    await page.click(`#tabs :text-is("${title}")`);
    await answer(page);
    assert.ok((await page.locator("#answer svg:visible").count()) > 0 && !(await scrollsSideways(page)), title);
    if (title === "Jump") assert.match(readFileSync(await download(page, "Script"), "utf8"), /^version 1/);
  }
  await page.fill("#field-speed", "<b>fast</b>");
  await page.click("text=Find out");
  await page.waitForSelector(`#error-speed:text('“Landing speed” needs a number, not "<b>fast</b>"')`);
  await page.reload();
  await page.waitForSelector("h1:text('Landing at 310')");
  assert.equal(await page.inputValue("#field-speed"), "<b>fast</b>");
});

test("a tape and a bot's file are dropped on Compare, and shown together", async (t) => {
  const [tape, other] = ["mine.csv", "best.nav"].map((name) => path.join(scratch, name));
  writeFileSync(other, optimize("replay", "examples/hopping.csv").split("\n").filter((row) => /^10,/.test(row))
    .map((row) => row.split(",")).map((c) => `ASD|${2 * Number(c[6])}|0|${c[2]}|${c.slice(8, 14).join("|")}|${c[3]}|${c[4]}`).join("\n"));
  copyFileSync("examples/hopping.csv", tape);
  const page = await openStudio(t);
  await page.click("#tabs >> text=Compare");
  await page.selectOption("#field-file", "");
  for (const file of [tape, other]) {
    await drop(page, path.basename(file), readFileSync(file));
    await page.waitForSelector(`select:has(option:checked:text-is("${path.basename(file)}"))`);
  }
  await answer(page);
  assert.equal(await page.textContent("#result code"), "optimize compare mine.csv best.nav");
  assert.match(String(await page.textContent("h1:has-text('mine.csv')")), /^mine\.csv is 0\.01 s behind best\.nav/);
  await page.waitForSelector(".legend >> text=best.nav");
});
