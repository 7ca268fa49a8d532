import { changeCamera } from "./director.js";

/** @import { ViewState } from "./state.js" */
/** @import { Vec } from "./vector.js" */

const RADIANS_PER_PIXEL = 0.005;
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 5;
const FLY_SPEED = 700;

/** @type {Record<string, Vec>} Forward, right and up. */
const FLY_KEYS = { KeyW: [1, 0, 0], KeyS: [-1, 0, 0], KeyD: [0, 1, 0], KeyA: [0, -1, 0], KeyE: [0, 0, 1], KeyQ: [0, 0, -1] };

/** Turns the mouse, fingers and keys into moves of the camera. */
export class Steering {
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  #hurried = false;
  #dragged = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {ViewState} state
   * @param {(x: number, y: number, double: boolean) => void} click gets a place on the screen, from -1 to 1
   */
  constructor(canvas, state, click) {
    this.canvas = canvas;
    this.state = state;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (this.#pointers.set(event.pointerId, event).size === 1) this.#dragged = 0;
    };
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onclick = (event) => {
      if (this.#dragged < CLICK_SLACK) click((2 * event.offsetX) / canvas.clientWidth - 1, 1 - (2 * event.offsetY) / canvas.clientHeight, event.detail > 1);
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => {
      // Until the view has been clicked, the wheel scrolls the page past it.
      if (!canvas.closest(".view")?.matches(":focus-within, .greedy")) return;
      event.preventDefault();
      const pixelsPerDoubling = 400;
      this.#zoom(2 ** ((event.deltaMode ? 30 * event.deltaY : event.deltaY) / pixelsPerDoubling));
    }, { passive: false });
    canvas.onkeydown = canvas.onkeyup = (event) => {
      this.#hurried = event.shiftKey;
      if (event.type === "keyup") this.#held.delete(event.code);
      else if (event.code in FLY_KEYS && !event.ctrlKey && !event.metaKey) this.#held.add(event.code);
      state.changed();
    };
    canvas.onblur = () => this.#held.clear();
  }

  /**
   * Moves the camera by the keys that are held, and reports whether there are any.
   * @param {number} seconds
   */
  fly(seconds) {
    const { camera } = this.state;
    const step = seconds * Math.max(FLY_SPEED, camera.distance / 2) * (this.#hurried ? 3 : 1);
    for (const code of this.#held) {
      this.#letGo();
      const [forward, right, up] = FLY_KEYS[code];
      camera.move([forward * step, right * step, up * step]);
    }
    return this.#held.size > 0;
  }

  /** Frees a camera that is tied to the player. */
  #letGo() {
    if (this.state.mode === "follow") changeCamera(this.state, "orbit");
    if (this.state.mode === "first person") changeCamera(this.state, "fly");
  }

  /** @param {number} factor */
  #zoom(factor) {
    const { camera } = this.state;
    if (camera.distance > 0) {
      camera.zoom(factor);
    } else {
      this.#letGo();
      camera.move([-FLY_SPEED * Math.log(factor), 0, 0]);
    }
    this.state.changed();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const { camera } = this.state;
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    this.#pointers.set(event.pointerId, event);
    this.#dragged += Math.hypot(dx, dy);
    if (this.#dragged < CLICK_SLACK) return;
    if (other) {
      /** @param {PointerEvent} finger */
      const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) + 1;
      this.#zoom(apart(before) / apart(event));
    }
    if (other || event.shiftKey || event.buttons > 1) {
      const unitsPerPixel = (2 * camera.spread * (camera.distance * camera.free || FLY_SPEED)) / this.canvas.clientHeight / this.#pointers.size;
      this.#letGo();
      camera.move([0, -dx * unitsPerPixel, dy * unitsPerPixel]);
    } else {
      if (this.state.mode === "first person") this.#letGo();
      camera.turn(-dx * RADIANS_PER_PIXEL, -dy * RADIANS_PER_PIXEL);
    }
    this.state.changed();
  }
}
