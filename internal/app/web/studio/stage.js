import { element, messageOf } from "../view/dom.js";
import { View } from "../view/view.js";
import { answerScene, fileScene } from "./api.js";
import { recall, remember } from "./memory.js";
import { marksOf } from "./places.js";

/** @import { Run } from "../view/run.js" */
/** @import { Scene } from "../view/scene.js" */
/** @import { Status } from "./api.js" */
/** @import { Form } from "./form.js" */

/** Keeps the 3D view on the world of the open form, and on the runs of its answer. */
export class Stage {
  /** @type {View | null} */
  #view = null;
  /** @type {Scene | null} */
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

  /**
   * @param {Form} form
   * @param {Status | null} status
   * @param {string} other the tape to show too
   * @returns {Promise<Run | undefined>} the answer's run
   */
  async show(form, status, other) {
    const loaded = this.#loading.then(() => this.#load(form, status, other));
    this.#loading = loaded.then(() => {}, () => {});
    return loaded;
  }

  /**
   * @param {Form} form
   * @param {Status | null} status
   * @param {string} other
   */
  async #load(form, status, other) {
    const view = this.#view;
    const file = form.values.map || form.values.file || "";
    if (!view) return undefined;
    const isNew = file !== this.#shown.file;
    if (isNew) {
      this.#rememberLook();
      this.#scene = file ? await fileScene(file) : null;
      this.#shown = { file, runs: "" };
      this.host.hidden = !this.#scene?.world;
      if (this.#scene) view.show(this.#scene);
    }
    if (!this.#scene?.world) return undefined;
    const runs = status ? [status.number, status.gains, status.finished, other].join() : "";
    if (runs !== this.#shown.runs) {
      this.#shown.runs = runs;
      const answered = status ? (await answerScene(form.question.name, other)).runs : [];
      view.setRuns(answered.length > 0 ? answered : this.#scene.runs);
    }
    view.link(document);
    view.onPick = form.picking && ((place) => form.place(place));
    if (form.picking) this.host.scrollIntoView({ block: "nearest" });
    this.host.classList.toggle("picking", Boolean(form.picking));
    view.state.marks = marksOf(form.values, this.#scene.marks);
    if (isNew) this.#recallLook();
    view.state.changed();
    return view.state.run === this.#scene.runs[0] ? undefined : view.state.run;
  }

  #rememberLook() {
    if (!this.#view || !this.#scene?.world) return;
    const { camera, mode, layers, colouring, cut, seconds } = this.#view.state;
    remember(`look ${this.#shown.file}`, { camera, rest: { mode, layers, colouring, cut, seconds } });
  }

  #recallLook() {
    const look = recall(`look ${this.#shown.file}`, { camera: {}, rest: {} });
    if (this.#view) Object.assign(Object.assign(this.#view.state, look.rest).camera, look.camera);
  }
}
