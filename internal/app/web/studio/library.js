import { keepPlaces, loadHistory } from "./api.js";
import { notify } from "./notice.js";

/** @import { History, Values } from "./api.js" */

/** What the studio's folder holds, as last seen. It fires "change", and "places" with those that have been edited. */
export class Library extends EventTarget {
  /** @type {History} */
  history = { folder: "", files: [], answers: [], places: [], trouble: "" };
  /** Requests go one at a time, so that a slow one cannot undo a later one. */
  #sending = Promise.resolve();

  refresh() {
    this.#sending = this.#sending.then(async () => {
      this.history = await loadHistory();
      this.dispatchEvent(new Event("change"));
    }).catch(notify);
    return this.#sending;
  }

  /** @param {string | undefined} id */
  file(id) {
    return this.history.files.find((file) => file.id === id);
  }

  /** @param {string} world */
  placesOn(world) {
    return this.history.places.find(({ id }) => id === world)?.values ?? {};
  }

  /**
   * @param {string} world
   * @param {Values} changed
   */
  keepPlaces(world, changed) {
    const values = { ...this.placesOn(world), ...changed };
    this.history.places.unshift({ id: world, values });
    this.dispatchEvent(new CustomEvent("places", { detail: { world, changed } }));
    this.#sending = this.#sending.then(() => keepPlaces(world, changed)).then(() => {}, notify);
  }
}
