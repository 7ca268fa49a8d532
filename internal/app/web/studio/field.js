import { button, div, element, press } from "../view/dom.js";

/** @import { Dropped, Field } from "./api.js" */

/**
 * Returns the options for some files, which come with the latest first.
 * @param {Dropped[]} files
 */
export function fileOptions(files) {
  const own = files.filter((file) => !file.example);
  return [
    ...own.map((file, i) => new Option(own.findIndex(({ name }) => name === file.name) < i ? `${file.name} (earlier)` : file.name, file.id)),
    ...files.filter((file) => file.example).sort((a, b) => a.name.localeCompare(b.name)).map((file) => new Option(`example: ${file.name}`, file.id)),
    new Option("none", ""),
  ];
}

/** @param {Field} field */
function controlOf({ kind, hint, choices }) {
  if (kind === "choice" || kind === "file") return element("select", {}, ...(choices ?? []).map(({ label, value }) => new Option(label, value)));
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
    else if (control.value !== value) control.value = value;
    // A choice that is not there gives the first, and a file that has gone gives none.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = this.field.files ? control.length - 1 : 0;
    if (control instanceof HTMLTextAreaElement) control.rows = Math.min(value.split("\n").length, 5);
  }

  /** @param {Dropped[]} files */
  offer(files) {
    const { field, control } = this;
    if (!field.files) return;
    const [options, before] = [fileOptions(files.filter((file) => field.files?.includes(file.kind))), control.children.length > 0 ? control.value : null];
    // A list that is open would close.
    if (options.map((option) => option.outerHTML).join("") !== control.innerHTML) control.replaceChildren(...options);
    if (before !== null) this.value = before;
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
