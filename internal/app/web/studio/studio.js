import { button, byId, messageOf, press } from "../view/dom.js";
import { AnswerPane } from "./answer.js";
import { KIND, MAPLESS_RUNS, Problem, ask, poll, stop, tapeOf, upload } from "./api.js";
import { destination } from "./drop.js";
import { Form } from "./form.js";
import { recall, remember } from "./memory.js";
import { Stage } from "./stage.js";

/** @import { Dropped, Question, Status } from "./api.js" */

/** @param {unknown} error or null to take the notice away */
export function notify(error) {
  Object.assign(byId("notice"), { hidden: error === null, textContent: error === null ? "" : messageOf(error) });
}

/** @param {Question} question */
const takesFile = (question) => question.fields[0].kind === "file";

/** Ties the forms, the view and the answers together. */
export class Studio {
  /** @type {Map<string, Status>} The latest of each question. */
  #statuses = new Map();
  #stage = new Stage(byId("view"));
  #pane = new AnswerPane(byId("answer"), byId("result"), { compare: (file) => this.#compare(file), keep: () => this.#keep().catch(notify) });
  /** The tape that is shown beside an answer's run. */
  #other = recall("other", "");

  /**
   * @param {Question[]} questions
   * @param {Dropped[]} files
   */
  constructor(questions, files) {
    this.files = files;
    this.forms = [...questions.filter(takesFile), ...questions.filter((question) => !takesFile(question))].map((question) => {
      const form = new Form(question, files);
      form.addEventListener("edit", () => this.#show());
      form.addEventListener("ask", () => this.#follow(form, ask(question.name, form.values)));
      form.addEventListener("stop", () => stop(question.name).catch(notify));
      return form;
    });
    this.tabs = this.forms.map((form) => button(form.question.title, () => this.#open(form), form.question.summary));
    byId("tabs").replaceChildren(...this.tabs);
    this.form = this.#formOf(recall("open", "route"));
    this.#open(this.form);
    for (const form of this.forms.filter(({ question }) => question.asked)) this.#follow(form, poll(form.question.name));
  }

  /** @param {string} name */
  #formOf(name) {
    return this.forms.find((form) => form.question.name === name) ?? this.forms[0];
  }

  /** @param {Form} form */
  #open(form) {
    this.form = form;
    remember("open", form.question.name);
    this.tabs.forEach((tab, i) => press(tab, this.forms[i] === form));
    byId("form").replaceChildren(form.element);
    this.#show();
  }

  #show() {
    const { form } = this;
    const latest = this.#statuses.get(form.question.name);
    // An answer about another file comes back when that file is chosen again.
    const status = latest && ["file", "other", "map"].every((name) => latest.values[name] === form.values[name]) ? latest : null;
    form.showRunning(latest?.finished === false);
    this.#pane.show(form.question.name, status, this.files, this.#other);
    return this.#stage.show(form, status, this.#other).then((best) => this.#pane.showBest(best, Boolean(status?.arrives)), notify);
  }

  /**
   * Shows a job until it ends, or a later one of its question takes over.
   * @param {Form} form
   * @param {Promise<Status>} first
   */
  async #follow(form, first) {
    const { name } = form.question;
    try {
      form.complain(null);
      let status = await first;
      const { number } = status;
      while (status.number === number && number >= (this.#statuses.get(name)?.number ?? 0)) {
        this.#statuses.set(name, status);
        if (form === this.form) await this.#show();
        if (status.problem) throw new Problem(status.problem);
        if (status.finished) return;
        status = await poll(name);
      }
    } catch (error) {
      form.complain(error instanceof Problem ? error : new Problem({ message: messageOf(error) }));
    }
  }

  /**
   * @param {string} name
   * @param {Blob} content
   */
  async #add(name, content) {
    const file = await upload(name, content);
    this.files.push(file);
    for (const form of this.forms) form.offer(this.files);
    return file;
  }

  /** @param {File[]} dropped */
  async take(dropped) {
    /** @type {string[]} */
    const refusals = [];
    let [map, asks] = ["", false];
    for (const content of dropped) {
      try {
        const file = await this.#add(content.name, content);
        const { file: run, map: itsMap } = this.form.values;
        const needsMap = itsMap === "" && this.files.some(({ id, kind }) => id === run && MAPLESS_RUNS.includes(kind));
        const to = destination(file, this.form.question.name, needsMap, Boolean(run));
        const form = this.#formOf(to.question);
        if (file.kind === KIND.map) map = file.id;
        else if (to.field === "file") form.set("map", file.kind === KIND.tape ? "" : map || (to.question === "compare" ? itsMap : ""));
        form.set(to.field, file.id);
        this.#open(form);
        asks = to.asks;
      } catch (error) {
        refusals.push(messageOf(error));
      }
    }
    notify(refusals.length > 0 ? refusals.join("\n") : null);
    if (asks) this.form.element.requestSubmit();
  }

  async #keep() {
    const { name } = this.form.question;
    const file = await this.#add(`${name}-${this.#statuses.get(name)?.number}.csv`, await tapeOf(name));
    for (const question of ["improve", "replay"].filter((other) => other !== name)) this.#formOf(question).set("file", file.id);
    this.#compare(file.id);
  }

  /** @param {string} file */
  #compare(file) {
    this.#other = file;
    remember("other", file);
    this.#show();
  }
}
