import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, picture, startStudio } from "./harness.js";
import { answer, chosen, download, drop, go, openStudio, searchLong } from "./studio.js";

test("files, places and answers outlive the program, and can be renamed and deleted", async (t) => {
  const first = await startStudio(t);
  let page = await open(t, first.url);
  await drop(page, ["My Hops.toml", "examples/hops.toml"]);
  await chosen(page, "file", "My Hops.toml");
  await page.fill("#field-avoid", "0,500,36");
  const headline = await answer(page);
  await page.selectOption("#field-file", { label: "example: tower.toml" });
  assert.equal(await page.inputValue("#field-avoid"), "");
  await first.end();
  await page.waitForSelector("#notice:text('has ended')");

  page = await open(t, (await startStudio(t, [], first.folder)).url);
  await drop(page, ["My Hops (1).toml", "examples/hops.toml"]);
  await chosen(page, "file", "My Hops (1).toml");
  assert.equal(await page.inputValue("#field-avoid"), "0,500,36");
  await go(page, "History");
  await page.waitForSelector("text=/1 answer and 2 files take \\d+ kB/");
  await page.click("li:has-text('Route through') :text-is('Rename')");
  await page.fill("input.name", "<i>best</i>");
  await page.press("input.name", "Enter");
  await page.click("button.name:text-is('<i>best</i>')");
  await page.waitForSelector("#headline[data-state=finished]");
  assert.equal(await page.textContent("#headline output"), headline);
  await page.waitForSelector(".legend");
  assert.ok((await picture(page)).drawn > 0.03);
  await go(page, "History");
  page.on("dialog", (dialog) => (dialog.message() === "Delete My Hops.toml, and 1 answer with it?" ? dialog.accept() : dialog.dismiss()));
  await page.click("li:has(:text-is('My Hops.toml')) :text-is('Delete')");
  await page.waitForSelector("text=0 answers and 1 file take");
});

test("two tabs keep their own searches and tapes, and a stopped search says so", async (t) => {
  const { url } = await startStudio(t);
  const slow = await open(t, url);
  await searchLong(slow);
  const quick = await open(t, url);
  await go(quick, "A map's route");
  await quick.selectOption("#field-file", { label: "example: hops.toml" });
  await answer(quick);
  const other = readFileSync(await download(quick, "Tape"), "utf8");
  await slow.bringToFront();
  await slow.reload();
  await slow.waitForSelector("text=Best so far");
  await slow.click("button:text-is('Stop')");
  await slow.waitForSelector("#answer .stopped");
  assert.match(await slow.innerText("main"), /^Stopped/);
  assert.notEqual(readFileSync(await download(slow, "Tape"), "utf8"), other);
});

test("a search whose program ends stops searching", async (t) => {
  const studio = await startStudio(t);
  const page = await open(t, studio.url);
  await searchLong(page);
  await studio.end();
  await page.waitForSelector("#headline[data-state=stopped]");
  assert.doesNotMatch(await page.innerText("body"), /Searching/);
  await page.waitForSelector("#notice:text('has ended')");
});

test("an answer beside edited input is marked, over a reload too", async (t) => {
  const page = await openStudio(t);
  await go(page, "My jump", "FOG");
  await answer(page);
  await page.fill("#field-speed", "250");
  await page.reload();
  await page.waitForSelector("#headline:has-text('Out of date')");
  await page.click("text=Restore its input");
  await page.waitForSelector("#headline[data-state=finished]");
  assert.equal(await page.inputValue("#field-speed"), "310");
});
