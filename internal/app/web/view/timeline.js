import { COLOUR, css } from "./colours.js";
import { button, div, element } from "./dom.js";
import { SAMPLE } from "./run.js";
import { clamp } from "./vector.js";

/** @import { Run } from "./run.js" */
/** @import { ViewState } from "./state.js" */

const RATES = [0.1, 0.25, 0.5, 1, 2, 4];

/** Plays the run, over a graph of its speed. */
export class Timeline {
  #graph = element("canvas");
  #slider = element("input", { type: "range", min: "0", step: "any", ariaLabel: "Time" });
  #clock = element("output");
  /** What the graph was last drawn for. */
  #drawn = { runs: /** @type {Run[]} */ ([]), width: 0 };

  /** @param {ViewState} state */
  constructor(state) {
    this.state = state;
    this.play = button("", () => this.toggle(), "Play or pause (Space). The arrow keys step by a frame");
    const rate = element("select", { ariaLabel: "Speed of play" }, ...RATES.map((value) => new Option(`${value}×`, String(value), false, value === 1)));
    rate.onchange = () => { state.rate = Number(rate.value); };
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.element = div("timeline", this.play, div("track", this.#graph, this.#slider), this.#clock, rate);
  }

  toggle() {
    const { state } = this;
    if (!state.run) return;
    if (state.seconds >= state.run.seconds) state.seconds = 0;
    state.playing = !state.playing;
    state.changed();
  }

  /** @param {number} frames */
  step(frames) {
    const { run, seconds } = this.state;
    this.state.playing = false;
    if (run) this.#seek(run.value(clamp(run.indexAt(seconds) + frames, 0, run.count - 1), SAMPLE.seconds));
  }

  /** @param {number} seconds */
  #seek(seconds) {
    this.state.seconds = seconds;
    this.state.changed();
  }

  update() {
    const { run, runs, seconds, playing } = this.state;
    this.element.classList.toggle("idle", !run);
    if (!run) return;
    this.play.textContent = playing ? "❚❚" : "▶";
    this.play.ariaLabel = playing ? "Pause" : "Play";
    this.#slider.max = String(run.seconds);
    this.#slider.value = String(seconds);
    this.#clock.value = `${(seconds - run.timerStart).toFixed(2)} s`;
    const width = Math.round(this.#graph.clientWidth * devicePixelRatio);
    if (runs !== this.#drawn.runs || width !== this.#drawn.width) {
      this.#drawn = { runs, width };
      this.#drawSpeeds(width, run);
    }
  }

  /**
   * @param {number} width
   * @param {Run} first
   */
  #drawSpeeds(width, first) {
    const height = Math.round(this.#graph.clientHeight * devicePixelRatio);
    const pen = Object.assign(this.#graph, { width, height }).getContext("2d");
    const top = 1.05 * Math.max(...this.state.runs.map((run) => run.topSpeed), 1);
    this.state.runs.forEach((run, i) => {
      if (!pen || run.isLine) return;
      pen.beginPath();
      for (let x = 0; x <= width; x++) {
        const seconds = (x / width) * first.seconds - first.timerStart + run.timerStart;
        if (seconds >= 0 && seconds <= run.seconds) pen.lineTo(x, height * (1 - run.value(run.indexAt(seconds), SAMPLE.speed) / top));
      }
      pen.strokeStyle = css(i === 0 ? COLOUR.blue : this.state.colourOf(i));
      pen.stroke();
      if (i > 0) return;
      pen.lineTo(width, height);
      pen.lineTo(0, height);
      pen.fillStyle = `${css(COLOUR.blue)}30`;
      pen.fill();
    });
  }
}
