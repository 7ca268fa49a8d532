import { button, div, element } from "../view/dom.js";
import { FieldRow } from "./field.js";
import { recall, remember } from "./memory.js";

/** @import { Vec } from "../view/vector.js" */
/** @import { Dropped, Problem, Question, Values } from "./api.js" */

/** A question's form. It fires "edit" when a value or the field being picked has changed, and "ask" and "stop". */
export class Form extends EventTarget {
  /** @type {FieldRow | null} The field that a click in the view fills. */
  picking = null;
  #error = element("p", { className: "error", role: "alert" });
  #stop = button("Stop", () => this.dispatchEvent(new Event("stop")), "End the search, and keep the best so far");
  #more = element("details", {}, element("summary", {}, "More options"));

  /**
   * @param {Question} question
   * @param {Dropped[]} files
   */
  constructor(question, files) {
    super();
    this.question = question;
    /** @type {FieldRow[]} */
    this.rows = question.fields.map((field, i) => new FieldRow(field, () => this.#pick(this.picking === this.rows[i] ? null : this.rows[i])));
    /** @type {(more: boolean) => HTMLElement[]} */
    const part = (more) => this.rows.filter((row) => row.field.more === more).map((row) => row.element);
    this.#more.append(...part(true));
    this.#more.hidden = part(true).length === 0;
    this.#stop.hidden = true;
    this.element = element("form", {}, element("h2", {}, question.summary), ...part(false),
      div("actions", element("button", { type: "submit" }, "Find out"), this.#stop), this.#error, this.#more);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#pick(null);
      this.dispatchEvent(new Event("ask"));
    };
    const saved = recall(question.name, question.asked);
    for (const row of this.rows) {
      row.offer(files);
      // The first field starts on a file, if there is any that fits.
      row.value = saved?.[row.field.name] ?? (row === this.rows[0] && row.field.files ? row.value : row.field.start);
      row.control.oninput = () => this.set(row.field.name, row.value);
    }
    this.#more.open = this.rows.some((row) => row.field.more && row.value !== "");
  }

  /** @returns {Values} */
  get values() {
    return Object.fromEntries(this.rows.map((row) => [row.field.name, row.value]));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    for (const row of this.rows) {
      // The places on one map mean nothing on another.
      const isStale = name === "file" && row.picker;
      if (row.field.name !== name && !isStale) continue;
      row.value = isStale ? "" : value;
      row.complain("");
    }
    remember(this.question.name, this.values);
    this.dispatchEvent(new Event("edit"));
  }

  /** @param {Dropped[]} files */
  offer(files) {
    for (const row of this.rows) {
      const { value } = row;
      row.offer(files);
      row.value = value;
    }
  }

  /**
   * Fills the field that is being picked. The goal comes next after the start.
   * @param {Vec} place
   */
  place(place) {
    const row = this.picking;
    if (!row) return;
    const isList = row.field.kind === "places";
    this.set(row.field.name, `${isList ? row.value.trim() : ""}\n${place.join()}`.trim());
    const next = this.rows[this.rows.indexOf(row) + 1];
    if (!isList) this.#pick(next?.field.kind === "place" && next.value === "" ? next : null);
  }

  /** @param {FieldRow | null} picking */
  #pick(picking) {
    this.picking = picking;
    for (const row of this.rows) row.showPicking(row === picking);
    this.dispatchEvent(new Event("edit"));
  }

  /** @param {boolean} running */
  showRunning(running) {
    this.#stop.hidden = !running;
  }

  /** @param {Problem | null} problem */
  complain(problem) {
    const blamed = this.rows.find((row) => row.field.name === problem?.field);
    for (const row of this.rows) row.complain(problem && row === blamed ? problem.message : "");
    this.#error.textContent = problem && !blamed ? problem.message : "";
    if (blamed?.field.more) this.#more.open = true;
    blamed?.control.focus();
  }
}
