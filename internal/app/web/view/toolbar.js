import { changeCamera, showAll, toggleStorey } from "./director.js";
import { button, div, element, press } from "./dom.js";

/** @import { CameraMode } from "./camera.js" */
/** @import { Layer } from "./scene.js" */
/** @import { ViewState } from "./state.js" */

/** @type {[CameraMode, string][]} */
const CAMERAS = [
  ["orbit", "Drag to turn, right-drag to move, wheel to zoom. A double click goes there"],
  ["fly", "Drag to look. W A S D fly, E and Q rise and sink, Shift hurries"],
  ["follow", "Stay behind the player"],
  ["first person", "See what the player sees"],
];

/** @type {Layer[]} */
const SWITCHES = ["blocks", "ladders", "water", "triggers"];

/** The buttons above the picture, and the sliders that cut it by height. */
export class Toolbar {
  /** @type {(() => void)[]} */
  #updates = [];

  /**
   * @param {ViewState} state
   * @param {{savePicture: () => void, fillScreen: () => void}} actions
   */
  constructor(state, { savePicture, fillScreen }) {
    this.state = state;
    const hasRun = () => Boolean(state.run);
    const cameras = CAMERAS.map(([mode, help], i) => this.#toggle(mode, help, () => state.mode === mode, () => changeCamera(state, mode), () => i < 2 || hasRun()));
    const layers = SWITCHES.map((layer) => this.#toggle(
      layer, layer === "blocks" ? "Mark the bhop blocks" : `Show the ${layer}`, () => state.layers[layer],
      () => { state.layers[layer] = !state.layers[layer]; }, () => true,
    ));
    this.#updates.push(() => layers.forEach((toggle, i) => { toggle.hidden = !state.world?.batches.some((batch) => batch.layer === SWITCHES[i]); }));
    const storey = this.#toggle("storey", "Show only the heights around the player", () => state.cut.storey, () => toggleStorey(state), hasRun);
    const reset = () => {
      state.uncut();
      showAll(state);
      state.changed();
    };
    this.element = div("toolbar", div("group", ...cameras), div("group", ...layers),
      div("group cut", this.#slider("low", "from"), this.#slider("high", "up to"), storey),
      div("group last", button("all", reset, "Show everything"), button("picture", savePicture, "Save a picture"), button("full screen", fillScreen, "Fill the screen")));
  }

  update() {
    for (const update of this.#updates) update();
  }

  /**
   * @param {string} label
   * @param {string} help
   * @param {() => boolean} isOn
   * @param {() => void} act
   * @param {() => boolean} applies
   */
  #toggle(label, help, isOn, act, applies) {
    const toggle = button(label, () => {
      act();
      this.state.changed();
    }, help);
    this.#updates.push(() => {
      press(toggle, isOn());
      toggle.disabled = !applies();
    });
    return toggle;
  }

  /**
   * @param {"low" | "high"} end
   * @param {string} label
   */
  #slider(end, label) {
    const { state } = this;
    const slider = element("input", { type: "range", ariaLabel: `Show heights ${label}` });
    const height = element("output");
    slider.oninput = () => {
      state.cut = { ...state.cut, [end]: slider.valueAsNumber, storey: false };
      state.changed();
    };
    this.#updates.push(() => {
      const bounds = state.world?.bounds ?? { min: [0, 0, 0], max: [0, 0, 0] };
      slider.min = String(Math.floor(bounds.min[2]) - 1);
      slider.max = String(Math.ceil(bounds.max[2]) + 1);
      slider.value = String(Math.round(state.heights()[end === "low" ? 0 : 1]));
      height.value = slider.value;
    });
    return element("label", { title: "Cut by height" }, label, slider, height);
  }
}
