// What a user does in the studio.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { open, scratch, startStudio } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

/**
 * @param {TestContext} t
 * @param {BrowserContextOptions} [options]
 */
export const openStudio = async (t, options) => open(t, (await startStudio(t)).url, options);

/**
 * @param {Page} page
 * @param {string} job
 * @param {string} [form]
 */
export async function go(page, job, form) {
  await page.click(`#jobs :text-is("${job}")`);
  if (form) await page.click(`#tabs :text-is("${form}")`);
}

/**
 * Asks, and waits until the page has the new answer's search.
 * @param {Page} page
 */
export async function ask(page) {
  const before = await page.getAttribute("#headline", "data-answer");
  await page.click("button:text-is('Find out')");
  await page.waitForSelector(`#headline:not([data-answer="${before}"])`);
}

/** @param {Page} page */
export async function answer(page) {
  await ask(page);
  await page.waitForSelector("#answer[data-state=finished]");
  return String(await page.textContent("#headline output"));
}

/**
 * Drops files by their paths, or by a name and a path.
 * @param {Page} page
 * @param {...(string | string[])} files
 */
export async function drop(page, ...files) {
  await page.waitForSelector("#jobs button");
  const named = files.map((file) => (Array.isArray(file) ? file : [path.basename(file), file])).map(([name, file]) => [name, readFileSync(file, "base64")]);
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of all) dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, named);
}

/**
 * @param {Page} page
 * @param {string} field
 * @param {string} name
 */
export const chosen = (page, field, name) => page.waitForSelector(`#field-${field}:has(option:checked:text-is("${name}"))`);

/**
 * Saves what a link gives under the name that the studio gives it. Playwright is not told of a download in Firefox.
 * @param {Page} page
 * @param {string} label
 */
export async function download(page, label) {
  const response = await fetch(String(await page.getAttribute(`.saving a:text-is("${label}")`, "href")));
  const file = path.join(scratch, String(/filename="?([^"]+)/.exec(String(response.headers.get("Content-Disposition")))?.[1]));
  writeFileSync(file, Buffer.from(await response.arrayBuffer()));
  return file;
}

/**
 * Starts a search of an example that would take ten minutes.
 * @param {Page} page
 */
export async function searchLong(page) {
  await go(page, "A map's route", "Route");
  await page.selectOption("#field-player", "tas");
  await page.uncheck("#field-quick");
  await page.click("form summary");
  await page.fill("#field-time", "10m");
  await page.fill("#field-workers", "1");
  await ask(page);
  await page.waitForSelector("text=Best so far");
}
