import { Camera } from "./camera.js";
import { COLOUR, OTHER_COLOURS } from "./colours.js";

/** @import { CameraMode } from "./camera.js" */
/** @import { Period, Run } from "./run.js" */
/** @import { Batch, Layer, Mark, World } from "./scene.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {"speed" | "strafe" | "skill"} Colouring */

/** Beyond any map. */
const NO_CUT = 1e8;

/** A storey reaches this far below and above the player's centre. */
const STOREY = { below: 200, above: 110 };

/** All that decides the picture. It fires "change" when it is told that it has changed. */
export class ViewState extends EventTarget {
  /** @type {World | null} */
  world = null;
  /** @type {Run[]} The timeline plays the first. */
  runs = [];
  /** @type {Mark[]} */
  marks = [];
  /** @type {import("./scene.js").Step[]} */
  steps = [];
  /** @type {import("./scene.js").Band[]} */
  bands = [];
  /** @type {Vec | null} */
  picked = null;
  /** @type {number[] | null} If that lies on a run, the place that closes it there. */
  closing = null;
  camera = new Camera();
  /** @type {CameraMode} */
  mode = "orbit";
  /** @type {Record<Layer, boolean>} */
  layers = { solids: true, blocks: true, water: true, ladders: true, triggers: false };
  /** @type {Colouring} */
  colouring = "speed";
  /** The heights between which things are drawn. With storey they go with the player instead. */
  cut = { low: -NO_CUT, high: NO_CUT, storey: false };
  seconds = 0;
  playing = false;
  rate = 1;
  /** @type {Period | null} */
  chosen = null;

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {Run | undefined} */
  get run() {
    return this.runs[0];
  }

  /** @returns {Colouring[]} Those that it can have, the best first. */
  colourings() {
    return this.bands.length > 0 ? ["skill", "speed", "strafe"] : ["speed", "strafe"];
  }

  uncut() {
    this.cut = { low: -NO_CUT, high: NO_CUT, storey: false };
  }

  /** Returns the lowest and the highest that is drawn. */
  heights() {
    if (this.mode === "first person") return [-NO_CUT, NO_CUT];
    if (!this.cut.storey || !this.run) return [this.cut.low, this.cut.high];
    const z = this.run.originAt(this.seconds)[2];
    return [z - STOREY.below, z + STOREY.above];
  }

  /**
   * Blocks are part of the way, so their switch only marks them.
   * @param {Batch} batch
   */
  shows(batch) {
    return batch.layer === "blocks" || this.layers[batch.layer];
  }

  /** @returns {Mark[]} */
  allMarks() {
    return this.picked ? [...this.marks, { kind: "picked", min: this.picked, max: this.picked }] : this.marks;
  }

  /**
   * Returns a run's own time, so that all timers start together.
   * @param {Run} run
   */
  secondsOf(run) {
    return this.seconds - this.runs[0].timerStart + run.timerStart;
  }

  /** @param {number} index of a run */
  colourOf(index) {
    if (this.runs[index].isLine) return COLOUR.purple;
    return index === 0 ? COLOUR.white : OTHER_COLOURS[(index - 1) % OTHER_COLOURS.length];
  }
}
