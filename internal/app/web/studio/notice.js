import { byId, messageOf } from "../view/dom.js";

/** @param {unknown} error or "" to take the notice away */
export function notify(error) {
  Object.assign(byId("notice"), { hidden: !error, textContent: messageOf(error) });
}
