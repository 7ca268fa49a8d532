import { COLOUR, MARK_COLOURS, SKILL_COLOURS, SPEED_COLOURS, css } from "./colours.js";
import { showMark } from "./director.js";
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

/**
 * Returns a button for each mark that an answer turns on.
 * @param {ViewState} state
 */
export function sightsOf(state) {
  return /** @type {const} */ ([["blocked", "Show where it is blocked"], ["hardest", "Show the hardest jump"]])
    .filter(([kind]) => state.marks.some((mark) => mark.kind === kind)).map(([kind, label]) => button(label, () => showMark(state, kind)));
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
  #sights = div("sights");
  /** @type {((place: number[]) => void) | null} If set, a place on a run can be closed. */
  onClose = null;
  #shown = { legend: "", picked: "", sights: "" };

  /** @param {ViewState} state */
  constructor(state) {
    this.state = state;
    this.colouring = button("", () => {
      const all = state.colourings();
      state.colouring = all[(all.indexOf(state.colouring) + 1) % all.length];
      state.changed();
    }, "Colour the run another way");
    this.legend = div("legend", this.colouring, this.#swatches);
    this.element = div("hud", this.#labels, this.#sights, this.#picked, this.#player, this.legend);
  }

  update() {
    const { run, picked, closing, seconds, playing } = this.state;
    this.#player.hidden = this.legend.hidden = !run;
    this.#label();
    this.#picked.hidden = !picked;
    if (picked && this.#shown.picked !== picked.join()) {
      this.#shown.picked = picked.join();
      const close = closing && this.onClose ? [button("Close this way", () => this.onClose?.(closing), "Add it to the places to avoid")] : [];
      this.#picked.replaceChildren("A player here", copyable(picked.join()), ...close);
    }
    const sights = sightsOf(this.state);
    if (this.#shown.sights !== sights.map((sight) => sight.textContent).join()) {
      this.#shown.sights = sights.map((sight) => sight.textContent).join();
      this.#sights.replaceChildren(...sights);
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
    const { colouring, runs, bands } = this.state;
    const skills = Object.keys(SKILL_COLOURS).filter((skill) => bands.some((band) => band.skill === skill));
    const legend = [colouring, slow, fast, ...skills, ...runs.map((run) => run.name + run.time)].join();
    if (legend === this.#shown.legend) return;
    this.#shown.legend = legend;
    this.colouring.textContent = `by ${colouring}`;
    const own = {
      speed: [element("span", { className: "ramp" }, String(slow), swatch(`linear-gradient(90deg, ${SPEED_COLOURS.map(css).join()})`, String(fast)))],
      strafe: [swatch(css(COLOUR.blue), "left"), swatch(css(COLOUR.orange), "right"), swatch(css(COLOUR.grey), "ground")],
      skill: skills.map((skill) => swatch(css(SKILL_COLOURS[skill]), skill)),
    }[colouring];
    const players = runs.flatMap((run, i) => (run.isLine ? [] : [swatch(css(this.state.colourOf(i)), `${run.time.toFixed(2)} s ${run.name}`)]));
    const lines = runs.some((run) => run.isLine) ? [swatch(css(COLOUR.purple), "shortcut")] : [];
    this.#swatches.replaceChildren(...own, ...(players.length > 1 ? players : []), ...lines);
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
