import { button, element } from "../view/dom.js";
import { stop } from "./api.js";
import { notify } from "./notice.js";

/** @import { Inquiry } from "./inquiry.js" */

/** The line above the view: how far a search is, and then its answer in short. */
export class Headline {
  #label = element("span");
  #text = element("output");
  #progress = element("progress", { ariaLabel: "Progress" });
  #stop = button("Stop", () => {}, "End the search, and keep the best so far");
  #restore = button("Restore its input", () => {});

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    host.replaceChildren(this.#label, this.#text, this.#progress, this.#stop, this.#restore);
  }

  /** @param {Inquiry} inquiry */
  show({ form, status, isStale }) {
    const running = status?.state === "running";
    const [label, text] = this.#words(status, isStale, form.picking?.field.label);
    this.host.dataset.state = isStale && !running ? "stale" : status?.state ?? "empty";
    this.host.dataset.answer = status?.id ?? "";
    this.#label.textContent = label;
    this.#text.value = this.#text.title = text;
    this.#progress.hidden = this.#stop.hidden = !running;
    this.#restore.hidden = !isStale;
    if (!status) return;
    this.#progress.value = status.done;
    this.#stop.onclick = () => stop(status.id).catch(notify);
    this.#restore.onclick = () => form.fill(status.values);
  }

  /**
   * @param {Inquiry["status"]} status
   * @param {boolean} isStale
   * @param {string | undefined} picking
   */
  #words(status, isStale, picking) {
    if (status?.state === "running") return [isStale ? "Searching for the earlier input…" : "Searching…", status.best];
    if (picking) return [picking, "Click in the view. A place to pass or avoid may be on a jump's arc, or on a shortcut."];
    if (!status) return ["", "Fill in the form and press “Find out”, or drop a file on this page."];
    if (isStale) return ["Out of date", "The answer below is for earlier input. Press “Find out” again."];
    if (status.state === "stopped") return ["Stopped", status.headline ? `So far, ${status.label}: ${status.headline.replace(/ so far$/, "")}` : status.problem ?? "It has no verdict."];
    return status.problem ? ["No answer", status.problem] : [status.label, status.headline];
  }
}
