import { button, byId, div, element, press } from "../view/dom.js";
import { recall, remember } from "./memory.js";

/** @import { Layout } from "./api.js" */

/** The pages that are no form. */
export const [HOME, HISTORY] = ["home", "history"];

/** Leads from the jobs to their forms. */
export class Navigation {
  /**
   * @param {Layout[]} layouts
   * @param {(page: string) => void} open takes a form's key, or another page
   */
  constructor(layouts, open) {
    this.layouts = layouts;
    this.open = open;
    const jobs = [...new Set(layouts.map(({ job }) => job))];
    this.jobs = jobs.map((job) => button(job, () => open(recall(`job ${job}`, this.#formsOf(job)[0].key))));
    this.history = button("History", () => open(HISTORY));
    byId("jobs").replaceChildren(...this.jobs, this.history);
    byId("home").onclick = () => open(HOME);
    this.home = div("start", element("h1", {}, "What have you come to do?"),
      element("p", {}, "Or drop a map, a run or both anywhere on this page. Nothing leaves this computer, and all is kept in the history."),
      div("cards", ...jobs.map((job) => {
        const [first, ...others] = this.#formsOf(job);
        const main = Object.assign(button("", () => open(first.key)), { className: "job" });
        main.append(element("b", {}, job), first.summary);
        return element("section", {}, main, ...others.map(({ key, title, summary }) => button(title, () => open(key), summary)));
      })));
  }

  /** @param {string} job */
  #formsOf(job) {
    return this.layouts.filter((layout) => layout.job === job);
  }

  /** @param {string} page */
  show(page) {
    const job = this.layouts.find(({ key }) => key === page)?.job ?? "";
    remember(`job ${job}`, page);
    for (const tab of this.jobs) press(tab, tab.textContent === job);
    press(this.history, page === HISTORY);
    const forms = this.#formsOf(job);
    byId("tabs").replaceChildren(...(forms.length > 1 ? forms : []).map(({ key, title, summary }) => {
      const tab = button(title, () => this.open(key), summary);
      press(tab, key === page);
      return tab;
    }));
  }
}
