import { div, element } from "../view/dom.js";
import { FieldRow } from "./field.js";
import { recall, remember } from "./memory.js";

/** @import { Dropped, Layout, Problem, Values } from "./api.js" */
/** @import { Library } from "./library.js" */

/** A question's form. It fires "edit" when a value or the field being picked has changed, and "ask". */
export class Form extends EventTarget {
  /** @type {FieldRow | null} The field that a click in the view fills. */
  picking = null;
  #error = element("p", { className: "error", role: "alert" });
  #more = element("details", {}, element("summary", {}, "More options"));
  /** The world that its places are on. */
  #placed = "";

  /**
   * @param {Layout} layout
   * @param {Library} library
   */
  constructor(layout, library) {
    super();
    this.layout = layout;
    this.library = library;
    /** @type {FieldRow[]} */
    this.rows = layout.fields.map((field, i) => new FieldRow(field, () => this.#pick(this.picking === this.rows[i] ? null : this.rows[i])));
    /** @type {(more: boolean) => HTMLElement[]} */
    const part = (more) => this.rows.filter((row) => row.field.more === more).map((row) => row.element);
    this.#more.append(...part(true));
    this.#more.hidden = part(true).length === 0;
    this.element = element("form", {}, element("h2", {}, layout.summary), ...part(false),
      div("actions", element("button", { type: "submit" }, "Find out"), this.#error), this.#more);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#pick(null);
      this.dispatchEvent(new Event("ask"));
    };
    library.addEventListener("change", () => this.#offer());
    library.addEventListener("places", (event) => {
      const { world, changed } = /** @type {CustomEvent<{world: string, changed: Values}>} */ (event).detail;
      if (world === this.#placed) for (const row of this.rows) row.value = changed[row.field.name] ?? row.value;
      remember(layout.key, this.values);
    });
    this.#offer();
    for (const row of this.rows) {
      // The first field starts on a file, if there is any that fits.
      if (row !== this.rows[0] || !row.field.files) row.value = row.field.start;
      row.control.oninput = () => this.set(row.field.name, row.value);
    }
    this.#followWorld();
    this.fill(recall(layout.key, {}));
  }

  #offer() {
    for (const row of this.rows) row.offer(this.library.history.files.filter((file) => file.game === this.layout.game));
  }

  /** @returns {Values} */
  get values() {
    return Object.fromEntries(this.rows.map((row) => [row.field.name, row.value]));
  }

  /** The file that has its world, if any: a map, a course or a tape. */
  get stage() {
    const { map, file } = this.values;
    return this.library.file(map || file);
  }

  /** @param {string} name */
  row(name) {
    return this.rows.find((row) => row.field.name === name);
  }

  /**
   * @param {string} name
   * @param {Dropped} file
   */
  takes(name, file) {
    return file.game === this.layout.game && Boolean(this.row(name)?.field.files?.includes(file.kind));
  }

  /**
   * Changes a value as the user does. A place is kept with its world, and a run brings its map.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const [row, map, run] = [this.row(name), this.row("map"), this.library.file(value)];
    if (!row) return;
    row.value = value;
    row.complain("");
    if (name === "file" && map && run) map.value = run.kind === "tape" ? "" : run.on || (run.kind === "script" ? map.value : "");
    if (row.picker && this.#placed) this.library.keepPlaces(this.#placed, { [name]: value });
    this.#followWorld();
    this.#edited();
  }

  /** @param {Values} values Those that it lacks stay as they are. */
  fill(values) {
    for (const row of this.rows) row.value = values[row.field.name] ?? row.value;
    this.#placed = this.stage?.world ?? "";
    this.#more.open = this.rows.some((row) => row.field.more && row.value !== "");
    this.complain(null);
    if (Object.keys(values).length > 0) this.#edited();
  }

  /** The places on one map mean nothing on another, and nor does its older version. */
  #followWorld() {
    const world = this.stage?.world ?? "";
    if (world === this.#placed) return;
    this.#placed = world;
    for (const row of this.rows.filter(({ picker, field }) => picker || field.name === "against")) {
      row.value = this.library.placesOn(world)[row.field.name] ?? "";
      row.complain("");
    }
  }

  #edited() {
    remember(this.layout.key, this.values);
    this.dispatchEvent(new Event("edit"));
  }

  /**
   * Fills a field, or else the one that is being picked. The goal comes next after the start.
   * @param {number[]} place
   */
  place(place, row = this.picking) {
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

  /** @param {Problem | null} problem */
  complain(problem) {
    const blamed = this.row(problem?.field ?? "");
    for (const row of this.rows) row.complain(problem && row === blamed ? problem.message : "");
    this.#error.textContent = problem && !blamed ? problem.message : "";
    if (blamed?.field.more) this.#more.open = true;
    blamed?.control.focus();
    blamed?.error.scrollIntoView({ block: "center" });
  }
}
