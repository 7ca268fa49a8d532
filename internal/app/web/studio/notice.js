import { button, byId, messageOf } from "../view/dom.js";
import { ENDED } from "./api.js";

let hasEnded = false;

/** @param {unknown} error or "" to take the notice away. That the program has ended stays. */
export function notify(error) {
  if (hasEnded) return;
  hasEnded = messageOf(error) === ENDED;
  byId("notice").hidden = !error;
  byId("notice").replaceChildren(messageOf(error), hasEnded ? "" : button("Close", () => notify("")));
}
