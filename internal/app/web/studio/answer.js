import { button, copyable, div, element } from "../view/dom.js";
import { RUNS, downloadURL } from "./api.js";
import { fileOptions } from "./field.js";

/** @import { Format, Status } from "./api.js" */
/** @import { Inquiry } from "./inquiry.js" */

/** @type {Record<Format, [label: string, help: string]>} */
const FORMATS = {
  tape: ["Tape", "The input of each frame. Keep it beside its map"],
  script: ["Script", "For Bunnymod XT, in a local game only"],
  bot: ["Bot file", "For a server's replay bot: put it in pubbot/MAP/ in AMX Mod X's data folder"],
  page: ["Page", "This answer as one file, which works offline"],
  json: ["JSON", "Every figure, for a program"],
};

/** @type {Record<string, string>} For the questions that an answer suggests. */
const SUGGESTED = { gap: "Study this gap", chain: "Plan these hops", scroll: "See what this wheel gives", route: "Plan this step" };

/** Shows a whole answer, with the ways to save and repeat it. */
export class AnswerPane {
  #shown = "";
  #html = "";
  #body = div("body");

  /**
   * @param {HTMLElement} host
   * @param {{keep: () => void, suggest: (command: string) => void}} actions
   */
  constructor(host, actions) {
    this.host = host;
    this.actions = actions;
  }

  /** @param {Inquiry} inquiry */
  show(inquiry) {
    const { status, isStale, other, form } = inquiry;
    this.host.dataset.state = isStale ? "stale" : status?.state ?? "empty";
    const shown = [status?.id, status?.state, status?.trouble, other, ...form.library.history.files.map((file) => file.name)].join();
    if (shown === this.#shown && this.#html === (status?.html ?? "")) return;
    this.#shown = shown;
    if (this.#html !== (status?.html ?? "")) this.#layOut(status?.html ?? "");
    const trouble = status?.trouble ? [element("p", { className: "warning" }, status.trouble)] : [];
    this.host.replaceChildren(...(status?.html ? [this.#saving(inquiry, status), ...trouble, this.#body, this.#command(status)] : []));
  }

  /** @param {string} html */
  #layOut(html) {
    const body = this.#body;
    this.#html = html;
    // The server has escaped all text in it.
    body.innerHTML = html;
    // The card goes right under the view, so that a row and its jump are seen together.
    body.querySelector("header")?.after(...body.querySelectorAll(".card"), ...body.querySelectorAll(".warning"));
    for (const cell of body.querySelectorAll("td, section p")) {
      const command = /^\s*optimize (\w+) .*/.exec(cell.textContent ?? "");
      if (command && Object.hasOwn(SUGGESTED, command[1])) cell.replaceChildren(button(SUGGESTED[command[1]], () => this.actions.suggest(command[0])));
    }
  }

  /**
   * @param {Inquiry} inquiry
   * @param {Status} status
   */
  #saving(inquiry, status) {
    const { stage, library } = inquiry.form;
    const row = div("saving", "Download", ...status.formats.map((format) => element("a", {
      href: downloadURL(status.id, format, inquiry.other), download: "", title: FORMATS[format][1],
    }, FORMATS[format][0])));
    if (status.formats.includes("tape")) row.append(button("Keep the run", this.actions.keep, "Add its tape to the files here, to improve it or to compare with it"));
    // A run whose map is not known yet may be on this one.
    const runs = library.history.files.filter((file) => RUNS.includes(file.kind) && (file.world === stage?.world || (file.kind !== "tape" && !file.world)));
    if (stage?.world && runs.length > 0) {
      const compare = element("select", { onchange: () => { inquiry.other = compare.value; } }, ...fileOptions(runs));
      compare.value = inquiry.other;
      row.append(element("label", {}, "Show beside it ", compare));
    }
    return row;
  }

  /** @param {Status} status */
  #command(status) {
    return element("details", { className: "command" }, element("summary", {}, "For scripts: the same as a command"), copyable(status.command));
  }
}
