import { Card } from "./card.js";
import { showAll, showPeriod, track } from "./director.js";
import { div, element } from "./dom.js";
import { Hud } from "./hud.js";
import { cast, closing, runUnder, standingAt } from "./pick.js";
import { Renderer } from "./renderer.js";
import { SAMPLE } from "./run.js";
import { ViewState } from "./state.js";
import { Steering } from "./steering.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";

/** @import { Period } from "./run.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Vec } from "./vector.js" */

/** A click within so many pixels of the run is on it. */
const TRAIL_REACH = 8;
/** After a stall, play goes on from where it was. */
const LONGEST_STEP = 0.25;

/** The 3D view. It draws only when something has changed. */
export class View {
  state = new ViewState();
  /** @type {((place: Vec, closing?: number[] | null) => void) | null} If set, it gets each click on the world. */
  onPick = null;
  /** Whether a click on a run then gives that place, in the air too. */
  picksRuns = false;
  #canvas = element("canvas", { className: "world", tabIndex: 0, ariaLabel: "The map in 3D" });
  #trouble = element("p", { className: "warning", hidden: true });
  #renderer = new Renderer(this.#canvas);
  #steering = new Steering(this.#canvas, this.state, (x, y, double) => this.#click(x, y, double));
  #timeline = new Timeline(this.state);
  hud = new Hud(this.state);
  #toolbar = new Toolbar(this.state, { savePicture: () => this.#savePicture(), fillScreen: () => this.#fillScreen() });
  #card = new Card(document.createDocumentFragment(), () => {});
  #due = false;
  /** @type {number | null} When the last picture was drawn, while things move. */
  #movingSince = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    host.classList.add("view");
    host.replaceChildren(this.#toolbar.element, this.#trouble, div("stage", this.#canvas, this.hud.element), this.#timeline.element);
    host.onkeydown = (event) => this.#press(event);
    this.state.addEventListener("change", () => this.#request());
    new ResizeObserver(() => this.#request()).observe(this.#canvas);
    this.#canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(this.#canvas);
      this.#request();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { world } = scene;
    Object.assign(this.state, { world, picked: null, seconds: 0, playing: false });
    Object.assign(this.#trouble, { textContent: world?.trouble, hidden: !world?.trouble });
    this.state.uncut();
    this.setRuns(scene);
    this.#update();
    showAll(this.state);
  }

  /**
   * Replaces all but the world, and leaves the camera where it is.
   * @param {Scene} scene
   */
  setRuns({ runs, marks, steps, bands }) {
    const { state } = this;
    const wasBanded = state.bands.length > 0;
    Object.assign(state, { runs, marks, steps, bands, chosen: null, seconds: Math.min(state.seconds, runs[0]?.seconds ?? 0) });
    if (wasBanded !== bands.length > 0) [state.colouring] = state.colourings();
    if (runs.length === 0 && (state.mode === "follow" || state.mode === "first person")) showAll(state);
    state.changed();
  }

  /**
   * Ties the rows of an answer to the run.
   * @param {ParentNode} answer
   */
  link(answer) {
    this.#card = new Card(answer, (period) => {
      this.#choose(period, period.from);
      showPeriod(this.state, period);
      this.host.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * @param {Period | null} chosen
   * @param {number} seconds
   */
  #choose(chosen, seconds) {
    Object.assign(this.state, { chosen, seconds, playing: false, picked: null });
    this.state.changed();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} double
   */
  #click(x, y, double) {
    const { state } = this;
    const under = double || (this.onPick && !this.picksRuns) ? null : runUnder(state, x, y, (2 * TRAIL_REACH) / this.#canvas.clientHeight);
    state.closing = under && closing(state, under);
    if (under) {
      const place = /** @type {Vec} */ (under.run.origin(under.index).map(Math.round));
      const seconds = under.run.value(under.index, SAMPLE.seconds);
      if (!this.onPick && under.run === state.run) this.#choose(this.#card.periodAt(seconds), seconds);
      if (this.onPick) this.onPick(place, state.closing);
      else state.picked = place;
      state.changed();
      return;
    }
    const hit = cast(state, state.camera.rayThrough(x, y));
    if (hit && double && state.mode === "orbit") {
      state.camera.target = hit.at;
      state.camera.zoom(0.4);
    } else if (hit && this.onPick) {
      this.onPick(standingAt(state, hit));
    } else {
      state.picked = hit && standingAt(state, hit);
    }
    state.changed();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.target !== this.#canvas && !(event.target instanceof HTMLInputElement && event.target.closest(".track"))) return;
    if (step) this.#timeline.step(event.shiftKey ? 10 * step : step);
    else if (event.key === " ") this.#timeline.toggle();
    else return;
    event.preventDefault();
  }

  #request() {
    if (!this.#due) requestAnimationFrame((now) => this.#frame(now));
    this.#due = true;
  }

  /** @param {number} now in milliseconds */
  #frame(now) {
    const { state } = this;
    const passed = Math.min((now - (this.#movingSince ?? now)) / 1000, LONGEST_STEP);
    const played = state.playing ? passed * state.rate : 0;
    this.#due = false;
    if (state.playing) {
      state.seconds = Math.min(state.seconds + played, state.run?.seconds ?? 0);
      state.playing = state.seconds < (state.run?.seconds ?? 0);
      state.chosen = this.#card.periodAt(state.seconds);
    }
    const moves = this.#steering.fly(passed) || state.playing;
    track(state, played);
    this.#update();
    if (state.world) {
      this.#renderer.draw(state);
      this.host.dataset.shown = "world";
    }
    this.#movingSince = moves ? now : null;
    if (moves) this.#request();
  }

  /** Brings all but the picture up to date. */
  #update() {
    this.#toolbar.update();
    this.#timeline.update();
    this.state.camera.aspect = this.#canvas.clientWidth / this.#canvas.clientHeight || 1;
    this.hud.update();
    this.#card.show(this.state.chosen);
  }

  #savePicture() {
    element("a", { href: this.#canvas.toDataURL(), download: "hopsolve.png" }).click();
  }

  #fillScreen() {
    (document.fullscreenElement ? document.exitFullscreen() : this.host.requestFullscreen()).catch(() => {});
  }
}
