// What the Go package studio answers.

import { unpack } from "../view/scene.js";

/** @typedef {Record<string, string>} Values A form's, by the names of its fields. */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "check" | "lines" | "choice" | "file" | "place" | "places"} kind
 * @property {string} start
 * @property {string} hint
 * @property {string} help
 * @property {{label: string}[]} [choices]
 * @property {string[]} [files] the kinds that it takes
 * @property {boolean} more
 */
/** @typedef {{name: string, title: string, summary: string, fields: Field[], asked: Values | null}} Question */
/** @typedef {{id: string, name: string, kind: string, example: boolean}} Dropped */
/** @typedef {"tape" | "script" | "bot" | "page"} Format */
/**
 * @typedef {object} Status
 * @property {number} number
 * @property {Values} values
 * @property {string} command
 * @property {boolean} finished
 * @property {number} done
 * @property {number} gains how often the best plan has changed
 * @property {boolean} arrives whether that is whole, and not only a try
 * @property {{message: string} | null} problem
 * @property {string} html
 * @property {Format[]} formats
 */

/** The kinds of file that the page treats apart. */
export const KIND = {
  map: "a GoldSrc map", course: "a course", tape: "a tape", demo: "a GoldSrc demo", script: "an HLTAS script", q3: "a Quake 3 map",
  bot: "a replay bot's file", textBot: "a player's record for kz_wrbot",
};

/** The runs that hold no world. */
export const MAPLESS_RUNS = [KIND.demo, KIND.script, KIND.bot, KIND.textBot];

/** Its path holds the token. */
export const BASE = new URL("../../", import.meta.url);

/** An error that may be about one field. */
export class Problem extends Error {
  /** @param {{field?: string, message: string}} said */
  constructor({ field, message }) {
    super(message);
    this.field = field ?? "";
  }
}

/**
 * @param {string} path
 * @param {BodyInit} [body] makes it a POST
 */
async function request(path, body) {
  const response = await fetch(new URL(path, BASE), body === undefined ? {} : { method: "POST", body }).catch(() => {
    throw new Problem({ message: "The studio does not answer. If its window was closed, start it again." });
  });
  if (response.ok) return response;
  throw new Problem(response.headers.get("Content-Type") === "application/json" ? await response.json() : { message: await response.text() });
}

/** @type {() => Promise<{forms: Question[], files: Dropped[]}>} */
export const loadState = async () => (await request("state")).json();

/** @type {(name: string, content: Blob) => Promise<Dropped>} */
export const upload = async (name, content) => (await request(`files?${new URLSearchParams({ name })}`, content)).json();

/** @type {(question: string, values: Values) => Promise<Status>} */
export const ask = async (question, values) => (await request(`answers/${question}`, JSON.stringify(values))).json();

/** @type {(question: string) => Promise<Status>} It waits a moment for the job to end. */
export const poll = async (question) => (await request(`answers/${question}`)).json();

/** @param {string} question */
export const stop = (question) => request(`answers/${question}/stop`, "");

/** @param {string} file */
export const fileScene = async (file) => unpack(await (await request(`files/${file}/scene`)).blob());

/**
 * @param {string} question
 * @param {string} other the tape to show too, or ""
 */
export const answerScene = async (question, other) => unpack(await (await request(`answers/${question}/scene?with=${other}`)).blob());

/** @type {(question: string, format: Format, other: string) => string} */
export const downloadPath = (question, format, other) => `answers/${question}/save/${format}?with=${other}`;

/** @param {string} question */
export const tapeOf = async (question) => (await request(downloadPath(question, "tape", ""))).blob();
