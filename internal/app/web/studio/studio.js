import { byId, messageOf } from "../view/dom.js";
import { AnswerPane } from "./answer.js";
import { RUNS, WORLDS, keep, suggestion, upload } from "./api.js";
import { destination } from "./drop.js";
import { Form } from "./form.js";
import { Headline } from "./headline.js";
import { HistoryPage } from "./history.js";
import { Inquiry } from "./inquiry.js";
import { recall, remember } from "./memory.js";
import { HISTORY, HOME, Navigation } from "./navigation.js";
import { notify } from "./notice.js";
import { Stage } from "./stage.js";

/** @import { Answer, Dropped, Layout } from "./api.js" */
/** @import { Library } from "./library.js" */

/** These are quick and need no choice, so a file that is dropped for one is asked about at once. */
const AT_ONCE = ["review", "map", "replay"];

/** Ties the forms, the view and the answers together. */
export class Studio {
  #stage = new Stage(byId("view"));
  #headline = new Headline(byId("headline"));
  #pane = new AnswerPane(byId("answer"), { keep: () => this.#keep().catch(notify), suggest: (command) => this.#suggest(command).catch(notify) });
  /** @type {File[]} Tapes that were dropped before their map. */
  #waiting = [];
  /** A form's key, or another page. */
  #page = HOME;

  /**
   * @param {Layout[]} layouts
   * @param {Library} library
   */
  constructor(layouts, library) {
    this.library = library;
    /** @type {Inquiry[]} */
    this.inquiries = layouts.map((layout) => new Inquiry(new Form(layout, library), async () => (layout.key === this.#page ? this.#show() : undefined)));
    this.navigation = new Navigation(layouts, (page) => this.#open(page));
    this.history = new HistoryPage(library, { answer: (answer) => this.#reopen(answer), file: (file) => this.place([file]) });
    library.addEventListener("change", () => {
      if (this.#page === HISTORY) for (const inquiry of this.inquiries) inquiry.prune();
      this.#show();
    });
    this.#open(recall("open", HOME));
  }

  /** @param {string} key */
  #inquiry(key = this.#page) {
    return this.inquiries.find(({ form }) => form.layout.key === key);
  }

  /** @param {string} page */
  #open(page) {
    this.#page = page;
    notify("");
    remember("open", page);
    this.navigation.show(page);
    const form = this.#inquiry()?.form.element;
    document.body.classList.toggle("asking", Boolean(form));
    byId("form").replaceChildren(form ?? "");
    byId("page").replaceChildren(form ? "" : page === HISTORY ? this.history.element : this.navigation.home);
    if (form) form.addEventListener("submit", showHeadline);
    if (page === HISTORY) this.library.refresh();
    this.#show();
  }

  async #show() {
    const inquiry = this.#inquiry();
    if (this.#page === HISTORY) this.history.show();
    if (!inquiry) return;
    this.#headline.show(inquiry);
    this.#pane.show(inquiry);
    await this.#stage.show(inquiry).catch(notify);
  }

  /** @param {Answer} answer */
  #reopen(answer) {
    const inquiry = this.#inquiry(answer.form);
    if (!inquiry) return;
    inquiry.form.fill(Object.fromEntries(inquiry.form.rows.map(({ field }) => [field.name, answer.values[field.name] ?? ""])));
    inquiry.follow(answer.id);
    this.#open(answer.form);
  }

  /** @param {File[]} dropped */
  async take(dropped) {
    /** @type {string[]} */
    const refusals = [];
    /** @type {Dropped[]} */
    const files = [];
    const waited = this.#waiting.splice(0);
    for (const content of [...dropped, ...waited]) {
      await upload(content.name, content).then(([first]) => files.push(first), (error) => {
        if (!waited.includes(content)) refusals.push(messageOf(error));
        if (messageOf(error).includes("its map is")) this.#waiting.push(content);
      });
    }
    if (files.filter((file) => RUNS.includes(file.kind)).length > 2) refusals.push("The first two runs are compared. The others are in the lists of runs.");
    await this.library.refresh();
    this.place(files);
    notify(refusals.join("\n"));
  }

  /**
   * Opens the form that some files are for. Each form that is about a map gets that one.
   * @param {Dropped[]} files
   */
  place(files) {
    const forms = this.inquiries.map(({ form }) => form);
    const to = destination(files, this.#inquiry()?.form, forms);
    const world = files.find((file) => WORLDS.includes(file.kind));
    for (const form of forms) if (world && form.takes("file", world)) form.set("file", world.id);
    if (!to) return;
    for (const [name, value] of Object.entries(to.values)) to.form.set(name, value);
    this.#open(to.form.layout.key);
    if (AT_ONCE.includes(to.form.layout.question) || to.values.other) to.form.element.requestSubmit();
  }

  async #keep() {
    const inquiry = this.#inquiry();
    if (!inquiry?.status) return;
    const file = await keep(inquiry.status.id);
    await this.library.refresh();
    for (const { form } of this.inquiries) if (form !== inquiry.form && form.takes("file", file)) form.set("file", file.id);
    if (file.world === inquiry.form.stage?.world) inquiry.other = file.id;
    else notify(`${file.name} is now among the runs.`);
  }

  /** @param {string} command */
  async #suggest(command) {
    const { file = "", hands = "" } = this.#inquiry()?.form.values ?? {};
    const { form, values } = await suggestion(command);
    const suggested = this.#inquiry(form)?.form;
    suggested?.fill({ ...values, file, hands });
    this.#open(form);
    suggested?.element.requestSubmit();
  }
}

/** On a narrow screen that is below the form. */
function showHeadline() {
  notify("");
  byId("headline").scrollIntoView({ block: "start" });
}
