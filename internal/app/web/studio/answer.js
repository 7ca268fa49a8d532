import { button, copyable, div, element } from "../view/dom.js";
import { BASE, KIND, MAPLESS_RUNS, downloadPath } from "./api.js";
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
   * @param {HTMLElement} aside gets the headline, and what can be done with the answer
   * @param {{compare: (file: string) => void, keep: () => void}} actions
   */
  constructor(host, aside, actions) {
    this.host = host;
    this.aside = aside;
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
    this.aside.replaceChildren();
    if (!status) {
      this.host.replaceChildren(element("p", { className: "welcome" }, WELCOME));
    } else if (!status.finished) {
      this.#best.value = "Searching…";
      this.host.replaceChildren(element("section", { className: "running" }, this.#best, this.#progress));
    } else {
      const body = div("body");
      // The server has escaped all text in it.
      body.innerHTML = status.html;
      // The card goes right under the view, so that a row and its jump are seen together.
      body.querySelector("header")?.after(...body.querySelectorAll(".card"), ...body.querySelectorAll(".warning"));
      this.host.replaceChildren(body);
      const headline = element("dl", {}, body.querySelector("dl div")?.cloneNode(true) ?? "");
      this.aside.replaceChildren(headline, this.#saving(question, status, files, other));
    }
  }

  /**
   * @param {Run | undefined} best
   * @param {boolean} arrives
   */
  showBest(best, arrives) {
    if (best) this.#best.value = arrives ? `Best so far: ${(best.seconds - best.timerStart).toFixed(2)} s` : "Looking for a way…";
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
    const row = div("saving", ...links);
    if (status.formats.includes("tape")) row.append(button("Keep the run", this.actions.keep, "Add its tape to the files here, to improve it or to compare with it"));
    if (status.html.includes("data-from")) {
      const compare = element("select", { onchange: () => this.actions.compare(compare.value) }, ...fileOptions(files, [KIND.tape, ...MAPLESS_RUNS]));
      compare.value = other;
      row.append(element("label", {}, "Show beside it ", compare));
    }
    return element("section", {}, element("p", {}, links.length > 0 ? "Download:" : ""), row, element("p", {}, "The same in a terminal:"), copyable(status.command));
  }
}
