import { button, div, element } from "../view/dom.js";
import { remove, rename } from "./api.js";
import { notify } from "./notice.js";

/** @import { Answer, Dropped, Kept } from "./api.js" */
/** @import { Library } from "./library.js" */

/** @param {number} bytes */
const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @type {(n: number, noun: string) => string} */
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** Lists what is kept, to be opened, renamed and deleted. */
export class HistoryPage {
  element = div("history");

  /**
   * @param {Library} library
   * @param {{answer: (answer: Answer) => void, file: (file: Dropped) => void}} open
   */
  constructor(library, open) {
    this.library = library;
    this.open = open;
  }

  show() {
    const { folder, answers, files, trouble } = this.library.history;
    const own = files.filter((file) => !file.example);
    const total = [...answers, ...own].reduce((sum, kept) => sum + kept.bytes, 0);
    // A name that is being typed must not be lost.
    if (this.element.querySelector("input:focus")) return;
    this.element.replaceChildren(
      element("h1", {}, "History"),
      element("p", {}, `${counted(answers.length, "answer")} and ${counted(own.length, "file")} take ${sizeOf(total)}, in ${folder}`),
      trouble ? element("p", { className: "warning" }, trouble) : "",
      this.#list("Answers", answers.map((answer) => this.#row("answers", answer, answer.state === "finished" ? "" : answer.state, () => this.open.answer(answer), ""))),
      this.#list("Files", own.map((file) => this.#row("files", file, file.kind, () => this.open.file(file), this.#dependents(file)))),
    );
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} rows
   */
  #list(title, rows) {
    return element("section", {}, element("h2", {}, title), rows.length > 0 ? element("ul", {}, ...rows) : element("p", {}, "None yet."));
  }

  /** @param {Dropped} file */
  #dependents(file) {
    const tapes = this.library.history.files.filter(({ kind, on }) => kind === "tape" && on === file.id);
    const answers = this.library.history.answers.filter(({ reads }) => [file, ...tapes].some(({ id }) => reads.includes(id)));
    const parts = [answers.length > 0 ? counted(answers.length, "answer") : "", tapes.length > 0 ? counted(tapes.length, "tape") : ""].filter(Boolean);
    return parts.length > 0 ? `, and ${parts.join(" and ")} with it` : "";
  }

  /**
   * @param {"files" | "answers"} shelf
   * @param {Kept} kept
   * @param {string} remark
   * @param {() => void} open
   * @param {string} goesToo
   */
  #row(shelf, kept, remark, open, goesToo) {
    /** @param {Promise<unknown>} request */
    const change = (request) => request.catch(notify).then(() => this.library.refresh());
    const name = Object.assign(button(kept.name, open, "Open"), { className: "name" });
    const when = new Date(kept.added).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const renaming = button("Rename", () => {
      const input = element("input", { type: "text", value: kept.name, className: "name", ariaLabel: "Name" });
      input.onblur = () => change(input.value === kept.name ? Promise.resolve() : rename(shelf, kept.id, input.value));
      input.onkeydown = ({ key }) => {
        if (key === "Escape") input.value = kept.name;
        if (key === "Escape" || key === "Enter") input.blur();
      };
      name.replaceWith(input);
      input.focus();
      input.select();
    });
    const deleting = button("Delete", () => confirm(`Delete ${kept.name}${goesToo}?`) && change(remove(shelf, kept.id)));
    return element("li", {}, name, element("span", {}, [remark, when, sizeOf(kept.bytes)].filter(Boolean).join(" · ")), renaming, deleting);
  }
}
