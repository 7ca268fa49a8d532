import { element, messageOf } from "../view/dom.js";
import { View } from "../view/view.js";
import { answerScene, fileScene } from "./api.js";
import { recall, remember } from "./memory.js";
import { marksOf } from "./places.js";

/** @import { Scene } from "../view/scene.js" */
/** @import { Inquiry } from "./inquiry.js" */

/** Keeps the 3D view on the world of the open form, and on the runs of its answer. */
export class Stage {
  /** @type {View | null} */
  #view = null;
  /** @type {Scene | null} That of the file. */
  #own = null;
  /** @type {Scene | null} That of the answer, or else the file's. */
  #scene = null;
  /** What has been loaded: a file, and which runs. */
  #shown = { file: "", runs: "" };
  /** Loads go one at a time, so that a slow one cannot undo a later one. */
  #loading = Promise.resolve();

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    try {
      this.#view = new View(host);
    } catch (error) {
      host.before(element("p", { className: "warning" }, `There is no 3D view: ${messageOf(error)}.`));
    }
    addEventListener("pagehide", () => this.#rememberLook());
  }

  /** @param {Inquiry} inquiry */
  show(inquiry) {
    const loaded = this.#loading.then(() => this.#view && this.#load(this.#view, inquiry));
    this.#loading = loaded.then(() => {}, () => {});
    return loaded;
  }

  /**
   * @param {View} view
   * @param {Inquiry} inquiry
   */
  async #load(view, { form, status, other, isStale }) {
    const file = form.stage?.id ?? "";
    const runs = file && status ? [status.id, status.gains, status.state, other].join() : "";
    const isNew = file !== this.#shown.file;
    if (isNew) {
      this.#rememberLook();
      this.host.hidden ||= !file;
      this.#own = file ? await fileScene(file) : null;
    }
    if (isNew || runs !== this.#shown.runs) {
      const answered = runs && status ? await answerScene(status.id, other, !this.#own?.world) : null;
      const scene = answered?.runs.length ? answered : this.#own;
      this.#shown = { file, runs };
      this.#scene = scene && { ...scene, world: this.#own?.world ?? scene.world, marks: scene.marks.length > 0 ? scene.marks : this.#own?.marks ?? [] };
      this.host.hidden = !this.#scene?.world;
      if (this.#scene?.world === view.state.world) view.setRuns(this.#scene);
      else if (this.#scene?.world) view.show(this.#scene);
    }
    if (!this.#scene?.world) return;
    view.link(document);
    view.onPick = form.picking && ((place, closing) => form.place((form.picking === form.row("avoid") && closing) || place));
    view.picksRuns = form.picking?.field.kind === "places";
    const avoid = form.row("avoid");
    view.hud.onClose = !avoid ? null : (place) => {
      view.state.picked = null;
      form.place(place, avoid);
    };
    if (form.picking) this.host.scrollIntoView({ block: "nearest" });
    this.host.classList.toggle("picking", Boolean(form.picking));
    // The start and the goal of an answer are those of its own input.
    const found = this.#scene.marks.filter(({ kind }) => !["start", "goal", "via"].includes(kind));
    view.state.marks = marksOf(form.values, isStale ? [...this.#own?.marks ?? [], ...found] : this.#scene.marks);
    if (isNew) this.#recallLook();
    view.state.changed();
  }

  #rememberLook() {
    if (!this.#view || !this.#scene?.world) return;
    const { camera, mode, layers, cut, seconds } = this.#view.state;
    remember(`look ${this.#shown.file}`, { camera, rest: { mode, layers, cut, seconds } });
  }

  #recallLook() {
    const look = recall(`look ${this.#shown.file}`, { camera: {}, rest: {} });
    if (this.#view) Object.assign(Object.assign(this.#view.state, look.rest).camera, look.camera);
  }
}
