import { button, copyable, div, element } from "../view/dom.js";
import { BASE, KIND, downloadPath } from "./api.js";
import { fileOptions } from "./field.js";

/** @import { Run } from "../view/run.js" */
/** @import { Dropped, Format, Status } from "./api.js" */

/** @type {Record<Format, [label: string, help: string]>} */
const FORMATS = {
  tape: ["Tape", "The input of each frame. Keep it beside its map"],
  script: ["Script", "For Bunnymod XT, in a local game only"],
  bot: ["Bot file", "For a server's replay bot: put it in pubbot/MAP/ in AMX Mod X's data folder"],
  page: ["Page", "This answer as one file, which works offline"],
};

const WELCOME = "Drop a map (.bsp) or a demo (.dem) anywhere on this page, or go on with an example. Nothing leaves this computer.";

/** Shows a job: how far it is, and then its answer with the ways to save and repeat it. */
export class AnswerPane {
  #progress = element("progress", { ariaLabel: "Progress" });
  #best = element("output");
  #shown = "";

  /**
   * @param {HTMLElement} host
   * @param {{compare: (file: string) => void, keep: () => void}} actions
   */
  constructor(host, actions) {
    this.host = host;
    this.actions = actions;
  }

  /**
   * @param {string} question
   * @param {Status | null} status
   * @param {Dropped[]} files
   * @param {string} other the tape that is shown too
   */
  show(question, status, files, other) {
    const shown = [question, status?.number, status?.finished, files.length, other].join();
    if (status) this.#progress.value = status.done;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.host.dataset.state = !status ? "empty" : status.finished ? "finished" : "running";
    if (!status) {
      this.host.replaceChildren(element("p", { className: "welcome" }, WELCOME));
    } else if (!status.finished) {
      this.#best.value = "Searching…";
      this.host.replaceChildren(element("section", { className: "running" }, this.#best, this.#progress));
    } else {
      const body = div("body");
      // The server has escaped all text in it.
      body.innerHTML = status.html;
      const [heading, ...rest] = body.children;
      const cards = rest.filter((part) => part.matches(".card"));
      this.host.replaceChildren(...(heading ? [heading] : []), ...cards, this.#saving(question, status, files, other), ...rest.filter((part) => !cards.includes(part)));
    }
  }

  /** @param {Run | undefined} best */
  showBest(best) {
    if (best) this.#best.value = `Best so far: ${(best.seconds - best.timerStart).toFixed(2)} s`;
  }

  /**
   * @param {string} question
   * @param {Status} status
   * @param {Dropped[]} files
   * @param {string} other
   */
  #saving(question, status, files, other) {
    const links = status.formats.map((format) => element("a", {
      href: new URL(downloadPath(question, format, other), BASE).href, download: "", title: FORMATS[format][1],
    }, FORMATS[format][0]));
    const row = div("saving", links.length > 0 ? "Download" : "", ...links);
    if (status.formats.includes("tape")) row.append(button("Keep the run", this.actions.keep, "Add its tape to the files here, to improve it or to compare with it"));
    if (status.html.includes("data-from")) {
      const compare = element("select", { onchange: () => this.actions.compare(compare.value) }, ...fileOptions(files, [KIND.tape]));
      compare.value = other;
      row.append(element("label", {}, "Show beside it ", compare));
    }
    return element("section", {}, row, element("p", {}, "The same in a terminal:"), copyable(status.command));
  }
}
