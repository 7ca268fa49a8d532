import { COLOUR, MARK_COLOURS, SPEED_COLOURS, css } from "./colours.js";
import { button, copyable, div, element } from "./dom.js";
import { FLAG, SAMPLE } from "./run.js";
import { between } from "./vector.js";

/** @import { ViewState } from "./state.js" */

const KEYS = { W: FLAG.forward, A: FLAG.left, S: FLAG.back, D: FLAG.right, duck: FLAG.duck, jump: FLAG.jump };

/** A key that is down for one frame would fall between two pictures, so in play it stays lit for this many. */
const AFTERGLOW = 4;

/** A label is at least this far above the middle of its mark, which clears a player's head. */
const LABEL_LIFT = 36;

/** The numbers of all steps would hide the run, so only the next few are shown. */
const STEPS_AHEAD = 8;

/**
 * @param {string} background
 * @param {string} label
 */
function swatch(background, label) {
  const patch = element("i");
  patch.style.background = background;
  return element("span", {}, patch, label);
}

/** What is written over the picture: the player's keys, speed and FOG, the legend, and the names of the marks. */
export class Hud {
  #keys = Object.entries(KEYS).map(([name, flag]) => ({ flag, key: element("kbd", { className: name }, name) }));
  #speed = element("output", { className: "speed" });
  #detail = element("output");
  #player = div("player", div("keys", ...this.#keys.map(({ key }) => key)), div("figures", this.#speed, this.#detail));
  #swatches = div("swatches");
  #labels = div("labels");
  #picked = div("picked");
  #shown = { legend: "", picked: "" };

  /** @param {ViewState} state */
  constructor(state) {
    this.state = state;
    this.colouring = button("", () => {
      state.colouring = state.colouring === "speed" ? "strafe" : "speed";
      state.changed();
    }, "Colour the run by speed or by strafe");
    this.legend = div("legend", this.colouring, this.#swatches);
    this.element = div("hud", this.#labels, this.#picked, this.#player, this.legend);
  }

  update() {
    const { run, picked, seconds, playing } = this.state;
    this.#player.hidden = this.legend.hidden = !run;
    this.#label();
    this.#picked.hidden = !picked;
    if (picked && this.#shown.picked !== picked.join()) {
      this.#shown.picked = picked.join();
      this.#picked.replaceChildren("A player here", copyable(picked.join()));
    }
    if (!run) return;
    const index = run.indexAt(seconds);
    for (const { key, flag } of this.#keys) {
      const glows = playing && flag >= FLAG.jump ? Math.min(AFTERGLOW, index + 1) : 1;
      key.classList.toggle("down", Array.from({ length: glows }, (_, back) => run.has(index - back, flag)).includes(true));
    }
    this.#speed.value = run.value(index, SAMPLE.speed).toFixed(playing ? 0 : 1);
    this.#detail.value = `FOG ${run.value(index, SAMPLE.fog) || "–"} · frame ${run.value(index, SAMPLE.frame)}`;
    this.#explain(run.speedRange);
  }

  /** @param {number[]} speeds */
  #explain([slow, fast]) {
    const { colouring, runs } = this.state;
    const legend = [colouring, slow, fast, ...runs.map((run) => run.name)].join();
    if (legend === this.#shown.legend) return;
    this.#shown.legend = legend;
    this.colouring.textContent = `by ${colouring}`;
    const own = colouring === "speed"
      ? [element("span", { className: "ramp" }, String(slow), swatch(`linear-gradient(90deg, ${SPEED_COLOURS.map(css).join()})`, String(fast)))]
      : [swatch(css(COLOUR.blue), "left"), swatch(css(COLOUR.orange), "right"), swatch(css(COLOUR.grey), "ground")];
    this.#swatches.replaceChildren(...own, ...runs.slice(1).map((run, i) => swatch(css(this.state.colourOf(i + 1)), run.name)));
  }

  #label() {
    const { state } = this;
    const project = state.camera.projection();
    const [low, high] = state.heights();
    const now = state.steps.findLastIndex((step) => step.seconds <= state.seconds);
    const steps = state.steps.map(({ at }, i) => ({ min: at, max: at, text: String(i + 1), colour: COLOUR.white })).slice(Math.max(now - 1, 0), now + STEPS_AHEAD);
    const marks = state.marks.map((mark) => ({ ...mark, text: mark.kind, colour: MARK_COLOURS[mark.kind] }));
    const shown = state.mode === "first person" ? [] : [...steps, ...marks].filter((mark) => mark.max[2] + LABEL_LIFT > low && mark.min[2] - LABEL_LIFT < high);
    this.#labels.replaceChildren(...shown.flatMap((mark) => {
      const middle = between(mark.min, mark.max, 0.5);
      const [x, y, ahead] = project([middle[0], middle[1], Math.max(mark.max[2], middle[2] + LABEL_LIFT)]);
      const label = element("span", {}, mark.text);
      Object.assign(label.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%`, background: css(mark.colour) });
      return ahead > 0 && Math.max(Math.abs(x), Math.abs(y)) < 1 ? [label] : [];
    }));
  }
}
