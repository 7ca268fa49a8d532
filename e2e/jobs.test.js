import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { clickBy, open, optimize, picture, scratch, scrollsSideways, shared, startStudio } from "./harness.js";
import { answer, chosen, download, drop, go, openStudio } from "./studio.js";

test("a player's distance and target give the changes, and the target's tape", async (t) => {
  const page = await openStudio(t);
  await page.click(".job:has-text('My jump')");
  await page.fill("#field-present", "0245,5");
  const reached = Number(/reached with .*: ([\d.]+)/.exec(await answer(page))?.[1]);
  const tape = await download(page, "Tape");
  assert.equal(path.basename(tape), "From-a-long-jump-of-245.5-to-250.csv");
  assert.ok(reached >= 250 && optimize("review", tape, "--no-search").includes(reached.toFixed(2)), `${reached}`);
  assert.equal(JSON.parse(readFileSync(await download(page, "JSON"), "utf8")).question.present, 245.5);
});

test("places are clicked on an example, and the command gives the same route", async (t) => {
  const page = await openStudio(t, { viewport: { width: 1366, height: 768 } });
  await go(page, "A map's route");
  assert.equal(await page.inputValue("#field-player"), "pro");
  await page.selectOption("#field-file", { label: "example: tower.toml" });
  await page.waitForFunction(() => !document.querySelector(".toolbar [title^=Mark]:not([hidden])"));
  await page.click(".field:has(#field-from) button");
  await clickBy(page, "start", -30, 25);
  await page.waitForFunction(() => /** @type {HTMLInputElement} */ (document.getElementById("field-from")).value);
  await clickBy(page, "start", 70, 20);
  assert.match(await page.inputValue("#field-to"), /,37$/);
  const room = await page.locator(".world").boundingBox();
  const headline = await answer(page);
  await picture(page);
  assert.deepEqual(await page.locator(".world").boundingBox(), room);
  const [, ...args] = String(await page.textContent(".command code")).split(" ");
  assert.ok(optimize(...args).includes(headline), args.join(" "));
});

test("a check is drawn by skill, and a click closes its shortcut", async (t) => {
  const page = await openStudio(t);
  await go(page, "Check my map");
  await page.selectOption("#field-file", { label: "example: shortcut.toml" });
  await answer(page);
  await page.waitForSelector(".legend:has-text('by skill'):has-text('shortcut')");
  const whole = await picture(page);
  const view = /** @type {{x: number, y: number}} */ (await page.locator(".world").boundingBox());
  // The line's pixel farthest from both of its ends is in the air, over the pit.
  const [x, y] = await page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".world"));
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(canvas.width, canvas.height).getContext("2d"));
    pen.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const line = [...pixels.keys()].filter((i) => pixels[i] === 0xffff9bc4).map((i) => [i % canvas.width, Math.floor(i / canvas.width)]).sort((a, b) => a[0] - b[0]);
    return line[Math.floor(0.75 * line.length)];
  });
  await page.mouse.click(view.x + x, view.y + y);
  await page.click("text=Close this way");
  assert.match(await answer(page), /new; .* 1 trap/);
  assert.equal(await page.locator("td:has-text('gap 240')").count(), 0);
  await page.click("text=Show the hardest jump");
  assert.notEqual((await picture(page)).hash, whole.hash);
});

test("a goal in a place to avoid is called that, and the blocker is one click away", async (t) => {
  const page = await openStudio(t);
  await go(page, "A map's route");
  await page.selectOption("#field-file", { label: "example: hops.toml" });
  await page.selectOption("#field-player", "tas");
  await page.fill("#field-to", "600,0,36");
  await page.fill("#field-avoid", "600,0,36,100");
  assert.equal(await answer(page), "the goal lies in a place to avoid");
  await page.click("text=Show where it is blocked");
  await page.waitForSelector(".labels :text-is('blocked')");
});

test("a map is searched, and its kept run is compared there and shown on no other", async (t) => {
  const map = shared(t, "maps/corpus/bhop_minimountain.bsp");
  if (!map) return;
  const page = await openStudio(t);
  await drop(page, map);
  await chosen(page, "file", path.basename(map));
  assert.match(await answer(page), /with a chance of/);
  const shown = await picture(page);
  assert.ok(shown.drawn > 0.05 && shown.colours > 300, JSON.stringify(shown));
  await page.click("text=Keep the run");
  await page.waitForSelector(".legend :text('Route-through-bhop_minimountain')");
  await page.selectOption("#field-player", "tas");
  const timed = Number(/(\d+) frames/.exec(await answer(page))?.[1]);
  await page.waitForSelector(".card:has-text('A, route, takes') th:text-is('A - B')");
  copyFileSync(map, path.join(scratch, path.basename(map)));
  // A bot runs from press to press, and the tape has the run-up too.
  assert.ok(timed < JSON.parse(optimize("replay", await download(page, "Tape"), "--json")).frames);
  assert.equal(readFileSync(await download(page, "Bot file")).length, 25 * timed);
  await page.selectOption("#field-file", { label: "example: hops.toml" });
  await answer(page);
  await picture(page);
  assert.doesNotMatch(await page.innerText("main") + readFileSync(await download(page, "Page"), "utf8"), /minimountain/);
});

test("each dropped file goes where it fits, and one that fits nowhere is refused by name", async (t) => {
  const [demo, pack] = ["demos/kz_longjumps2_dcj274.dem", "defrag/maps/st1.pk3"].map((name) => shared(t, name));
  if (!demo) return;
  const [lab, tape] = ["results/testdata/maps/live_lab.bsp", "results/testdata/tape-v2.csv"];
  const page = await open(t, (await startStudio(t, [demo])).url);
  await page.waitForSelector("h1:text('Review of a double count jump of 274.70')");
  await go(page, "My jump");
  await drop(page, tape, ["live_lab (1).bsp", lab]);
  await page.waitForSelector("#tabs [aria-pressed=true]:text-is('Improve')");
  await picture(page);
  await drop(page, pack);
  await page.waitForSelector("#jobs [aria-pressed=true]:text-is('Quake 3')");
  await page.waitForSelector("[aria-label='Show heights from'][min='-57']");
  assert.ok((await picture(page)).colours > 300);
  writeFileSync(path.join(scratch, "maps.zip"), "PK\x03\x04");
  await drop(page, path.join(scratch, "maps.zip"));
  await page.waitForSelector("#notice:text('maps.zip is an archive')");
});

test("a tape and a bot's file are dropped together, and compared", async (t) => {
  const other = path.join(scratch, "best.nav");
  writeFileSync(other, optimize("replay", "examples/hopping.csv").split("\n").filter((row) => /^10,/.test(row))
    .map((row) => row.split(",")).map((c) => `ASD|${2 * Number(c[6])}|0|${c[2]}|${c.slice(8, 14).join("|")}|${c[3]}|${c[4]}`).join("\n"));
  const page = await openStudio(t);
  await drop(page, ["mine.csv", "examples/hopping.csv"], other);
  await page.waitForSelector("h1:text('mine.csv is 0.01 s behind best.nav')");
  await page.waitForSelector(".legend :text('3.00 s mine.csv')");
  await page.waitForSelector(".legend :text('2.99 s best.nav')");
});

test("on a phone each form answers as it starts, the card has places last, and an error stands beside its field", async (t) => {
  const page = await openStudio(t, { viewport: { width: 375, height: 700 } });
  for (const [job, ...forms] of [["Quake 3", "Overbounce", "Overbounce heights", "Strafe jumps"], ["My jump", "Hops", "Longest jump", "Gap", "Wheel", "Jumpbug", "FOG"]]) {
    for (const form of forms) {
      await go(page, job, form);
      const headline = await answer(page);
      assert.ok((await page.locator("#answer svg:visible").count()) > 0 && !(await scrollsSideways(page)), form);
      assert.doesNotMatch(await page.innerText("body"), /\B--[a-z]|terminal/, form);
      if (form === "Overbounce") assert.equal(headline, "yes, by jump");
      if (form === "Longest jump") assert.match(readFileSync(await download(page, "Script"), "utf8"), /^version 1/);
    }
  }
  await page.fill("#field-speed", "<b>fast</b>");
  await page.click("button:text-is('Find out')");
  await page.waitForSelector(`#error-speed:text('“Landing speed” needs a number, not "<b>fast</b>"')`);
  await go(page, "A map's route");
  await page.selectOption("#field-player", "tas");
  await answer(page);
  assert.match((await page.locator(".card th").allTextContents()).join(), /^jump,technique,FOG,speed,.*,from,to/);
  assert.ok(!(await scrollsSideways(page)));
});
