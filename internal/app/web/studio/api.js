// What the Go package studio answers.

import { unpack } from "../view/scene.js";

/** @typedef {Record<string, string>} Values A form's, by the names of its fields. */
/** @typedef {"map" | "course" | "tape" | "demo" | "script" | "bot" | "hands"} Kind */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "check" | "lines" | "choice" | "file" | "place" | "places"} kind
 * @property {string} start
 * @property {string} hint
 * @property {string} help
 * @property {{value: string, label: string}[]} [choices]
 * @property {Kind[]} [files] the kinds that it takes
 * @property {boolean} more
 */
/** @typedef {{key: string, job: string, title: string, summary: string, question: string, game: string, fields: Field[]}} Layout */
/** @typedef {{id: string, name: string, added: string, bytes: number}} Kept */
/** @typedef {Kept & {kind: Kind, game: string, world: string, on: string, example: boolean}} Dropped A run is on the file that has its world. */
/** @typedef {Kept & {form: string, values: Values, command: string, reads: string[], on: string, state: "running" | "finished" | "stopped", problem?: string}} Answer */
/** @typedef {{folder: string, files: Dropped[], answers: Answer[], places: {id: string, values: Values}[], trouble: string}} History */
/** @typedef {"tape" | "script" | "bot" | "page" | "json"} Format */
/**
 * @typedef {object} Progress
 * @property {number} done
 * @property {string} best
 * @property {number} gains how often the best plan has changed
 * @property {string} label
 * @property {string} headline
 * @property {string} html
 * @property {Format[]} formats
 * @property {string} trouble
 */
/** @typedef {Answer & Progress} Status */

/** @type {Kind[]} */
export const WORLDS = ["map", "course"];
/** @type {Kind[]} */
export const RUNS = ["tape", "demo", "script", "bot"];

/** Its path holds the token. */
export const BASE = new URL("../../", import.meta.url);

/** Fires "end" when the program no longer answers. */
export const program = new EventTarget();

/** An error that may be about one field. */
export class Problem extends Error {
  /** @param {{field?: string, message: string}} said */
  constructor({ field, message }) {
    super(message);
    this.field = field ?? "";
  }
}

export const ENDED = "The studio's program has ended. Start it again: your files and your finished answers are kept.";

/**
 * @param {string} path
 * @param {string} [method]
 * @param {BodyInit} [body]
 */
async function request(path, method, body) {
  const response = await fetch(new URL(path, BASE), { method, body }).catch(() => null);
  if (response?.ok) return response;
  if (response?.headers.get("Content-Type") === "application/json") throw new Problem(await response.json());
  // A program that has started again has another token. One that refuses an upload may hang up.
  if (path !== "alive" && (await isAlive())) throw new Problem({ message: "That could not be sent. A file may have up to 256 MiB, and no folder can be dropped." });
  program.dispatchEvent(new Event("end"));
  throw new Problem({ message: ENDED });
}

/** @type {() => Promise<boolean>} */
export const isAlive = () => request("alive").then(() => true, () => false);

/** @type {() => Promise<{forms: Layout[], dropped?: Dropped[], trouble: string}>} */
export const loadWelcome = async () => (await request("welcome")).json();

/** @type {() => Promise<History>} */
export const loadHistory = async () => (await request("history")).json();

/** @type {(name: string, content: Blob) => Promise<Dropped[]>} An archive gives one for each of its maps. */
export const upload = async (name, content) => (await request(`files?${new URLSearchParams({ name })}`, "POST", content)).json();

/** @type {(shelf: "files" | "answers", id: string, name: string) => Promise<Response>} */
export const rename = (shelf, id, name) => request(`${shelf}/${id}/name`, "PUT", JSON.stringify(name));

/** @type {(shelf: "files" | "answers", id: string) => Promise<Response>} */
export const remove = (shelf, id) => request(`${shelf}/${id}`, "DELETE");

/** @type {(world: string, values: Values) => Promise<Response>} */
export const keepPlaces = (world, values) => request(`places/${world}`, "PUT", JSON.stringify(values));

/** @type {(form: string, values: Values) => Promise<string>} It gives the ID of the answer. */
export const ask = async (form, values) => (await request(`forms/${form}`, "POST", JSON.stringify(values))).json();

/** @type {(command: string) => Promise<{form: string, values: Values}>} */
export const suggestion = async (command) => (await request("suggestions", "POST", JSON.stringify(command))).json();

/** @type {(answer: string, other: string) => Promise<Status>} It waits a moment for the search to end. The other is a run to show too, or "". */
export const poll = async (answer, other) => (await request(`answers/${answer}?with=${other}`)).json();

/** @param {string} answer */
export const stop = (answer) => request(`answers/${answer}/stop`, "POST");

/** @type {(answer: string) => Promise<Dropped>} */
export const keep = async (answer) => (await request(`answers/${answer}/keep`, "POST")).json();

/** @param {string} path */
const scene = async (path) => unpack(await (await request(path)).blob());

/** @param {string} file */
export const fileScene = (file) => scene(`files/${file}/scene`);

/**
 * @param {string} answer
 * @param {string} other
 * @param {boolean} withWorld
 */
export const answerScene = (answer, other, withWorld) => scene(`answers/${answer}/scene?with=${other}${withWorld ? "&world" : ""}`);

/** @type {(answer: string, format: Format, other: string) => string} */
export const downloadURL = (answer, format, other) => new URL(`answers/${answer}/save/${format}?with=${other}`, BASE).href;
