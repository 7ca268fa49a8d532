// Builds the program, and drives it and its pages in headless Chromium, or with BROWSER=firefox in that.
// Firefox has WebGL only with a display, such as that of xvfb-run.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const scratch = mkdtempSync(path.join(tmpdir(), "hopsolve-e2e"));
const program = path.join(scratch, process.platform === "win32" ? "optimize.exe" : "optimize");
execFileSync("go", ["build", "-o", program, "./cmd/optimize"]);

/** @param {string[]} names */
const onPath = (...names) => process.env.PATH?.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name))).find(existsSync);

export const isFirefox = process.env.BROWSER === "firefox";

const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"), headless: false, firefoxUserPrefs: { "webgl.force-enabled": true } })
  : chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--enable-unsafe-swiftshader"],
  }));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string[]} args */
export const optimize = (...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });

/**
 * Returns the path of a map or a demo that is not ours to ship. Without it the test is skipped, except in CI.
 * @param {TestContext} t
 * @param {string} name
 */
export function shared(t, name) {
  const file = path.resolve("../shared", name);
  if (existsSync(file)) return file;
  assert.ok(!process.env.CI, `${file} is missing`);
  t.skip(`needs ${file}`);
  return "";
}

/**
 * Opens a page. The test fails if that throws, breaks its policy, or asks for anything from elsewhere.
 * @param {TestContext} t
 * @param {string} url
 * @param {BrowserContextOptions} [options]
 */
export async function open(t, url, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy|GL_INVALID|WebGL: /.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/**
 * Starts a studio, and returns the address on its first line.
 * @param {TestContext} t
 * @param {string[]} [files]
 */
export async function startStudio(t, files = [], folder = mkdtempSync(path.join(scratch, "studio"))) {
  const studio = spawn(program, ["studio", "--no-browser", "--dir", folder, ...files], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(studio, "exit");
  const end = () => studio.kill("SIGINT") && ended;
  t.after(end);
  const [url] = await once(createInterface(studio.stdout), "line");
  return { url: String(url), folder, end };
}

/**
 * Returns the 3D view's next picture, small: how many colours it has, and the share of it that is not the sky.
 * @param {Page} page
 */
export async function picture(page) {
  await page.waitForSelector("[data-shown=world]");
  return page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const size = 128;
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(size, size).getContext("2d"));
    pen.drawImage(/** @type {HTMLCanvasElement} */ (document.querySelector(".world")), 0, 0, size, size);
    const { data } = pen.getImageData(0, 0, size, size);
    const pixels = [...new Uint32Array(data.buffer)];
    // The sky has one colour in each row.
    const drawn = pixels.filter((pixel, i) => pixel !== pixels[i - (i % size)]).length / pixels.length;
    return { colours: new Set(pixels).size, drawn, hash: pixels.reduce((hash, pixel) => (hash * 31 + pixel) >>> 0) };
  });
}

/**
 * Clicks the view where the label of a mark points, or some pixels from there.
 * @param {Page} page
 * @param {string} mark
 * @param {number} right
 * @param {number} down
 */
export async function clickBy(page, mark, right, down) {
  await picture(page);
  const label = await page.locator(`.labels :text-is("${mark}")`).first().evaluate((shown) => shown.getBoundingClientRect().toJSON());
  await page.mouse.click(label.x + label.width / 2 + right, label.bottom + down);
}

/** @param {Page} page */
export const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
