import { button, div, element, press } from "../view/dom.js";

/** @import { Dropped, Field } from "./api.js" */

/**
 * Returns the options for the files of some kinds, the latest first.
 * @param {Dropped[]} files
 * @param {string[]} kinds
 */
export function fileOptions(files, kinds) {
  const fitting = files.filter((file) => kinds.includes(file.kind));
  const own = fitting.filter((file) => !file.example).reverse();
  return [
    ...own.map((file, i) => new Option(own.findIndex(({ name }) => name === file.name) < i ? `${file.name} (earlier)` : file.name, file.id)),
    ...fitting.filter((file) => file.example).map((file) => new Option(`example: ${file.name}`, file.id)),
    new Option("none", ""),
  ];
}

/** @param {Field} field */
function controlOf({ kind, hint, choices }) {
  if (kind === "choice" || kind === "file") return element("select", {}, ...(choices ?? []).map(({ label }) => new Option(label)));
  if (kind === "lines" || kind === "places") return element("textarea", { rows: 1, placeholder: hint || "one on each line", spellcheck: false });
  return element("input", { type: kind === "check" ? "checkbox" : "text", placeholder: hint, autocomplete: "off", spellcheck: false });
}

/** One field of a form, with the place for its error. */
export class FieldRow {
  /**
   * @param {Field} field
   * @param {() => void} pick starts or ends the picking of a place in the view
   */
  constructor(field, pick) {
    this.field = field;
    this.control = Object.assign(controlOf(field), { id: `field-${field.name}`, name: field.name });
    this.error = element("p", { id: `error-${field.name}`, className: "error", role: "alert" });
    this.picker = field.kind.startsWith("place") ? button("pick", pick, "Then click the place in the 3D view") : null;
    this.control.setAttribute("aria-describedby", this.error.id);
    this.element = div(`field ${field.kind}`, element("label", { htmlFor: this.control.id, title: field.help }, field.label),
      div("control", this.control, this.picker ?? ""), field.more ? element("small", {}, field.help) : "", this.error);
  }

  get value() {
    const { control } = this;
    if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked ? "on" : "";
    return control.value;
  }

  set value(value) {
    const { control } = this;
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value !== "";
    else if (value !== "" || this.field.kind !== "choice") control.value = value;
    if (control instanceof HTMLTextAreaElement) control.rows = Math.min(value.split("\n").length, 5);
  }

  /** @param {Dropped[]} files */
  offer(files) {
    if (this.field.files) this.control.replaceChildren(...fileOptions(files, this.field.files));
  }

  /** @param {string} message or "" */
  complain(message) {
    this.error.textContent = message;
    this.control.ariaInvalid = String(message !== "");
  }

  /** @param {boolean} on */
  showPicking(on) {
    if (this.picker) press(this.picker, on);
  }
}
