// What this tab keeps over a reload. The files and the answers are the server's to keep.

import { BASE } from "./api.js";

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise) {
  return JSON.parse(sessionStorage.getItem(BASE.pathname + key) ?? "null") ?? otherwise;
}

/**
 * @template Value
 * @param {string} key
 * @param {Value} value
 */
export function remember(key, value) {
  sessionStorage.setItem(BASE.pathname + key, JSON.stringify(value));
}
