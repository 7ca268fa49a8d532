import { UP, addScaled, clamp, cross, dot, length, subtract, unit } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/** @typedef {"orbit" | "follow" | "fly" | "first person"} CameraMode */
/** @typedef {{from: Vec, along: Vec}} Ray */

const STEEPEST = 1.55;
const [NEAREST, FARTHEST] = [40, 60000];

/** Looks at a target from some distance. At distance 0 the target is the eye. */
export class Camera {
  /** @type {Vec} */
  target = [0, 0, 0];
  distance = 1000;
  /** In radians. The pitch is upward. */
  yaw = 0.9;
  pitch = -0.7;
  /** Width over height. */
  aspect = 1;
  /** The share of the distance that is free of walls. */
  free = 1;

  /** The tangent of half the vertical field of view. From the eye it is the game's. */
  get spread() {
    return this.distance === 0 ? 0.75 : 0.45;
  }

  /** Returns the forward, right and up directions. */
  axes() {
    /** @type {Vec} */
    const forward = [Math.cos(this.yaw) * Math.cos(this.pitch), Math.sin(this.yaw) * Math.cos(this.pitch), Math.sin(this.pitch)];
    const right = unit(cross(forward, UP));
    return { forward, right, up: cross(right, forward) };
  }

  get eye() {
    return addScaled(this.target, -this.distance * this.free, this.axes().forward);
  }

  /** Returns the matrix from the world to the screen, by columns. It has no far plane. */
  matrix() {
    const { forward, right, up } = this.axes();
    const { eye, spread } = this;
    const near = Math.max(4, (this.distance * this.free) / 40);
    /** @type {(axis: Vec, scale: number) => number[]} */
    const row = (axis, scale) => [...axis.map((part) => part * scale), -dot(axis, eye) * scale];
    const rows = [row(right, 1 / (spread * this.aspect)), row(up, 1 / spread), row(forward, 1), row(forward, 1)];
    rows[2][3] -= 2 * near;
    return Float32Array.from({ length: 16 }, (_, i) => rows[i % 4][i >> 2]);
  }

  /**
   * Returns what gives a point's place on the screen, from -1 to 1 and upward, and how far ahead it is.
   * @returns {(point: Vec) => Vec}
   */
  projection() {
    const { forward, right, up } = this.axes();
    const { eye, spread, aspect } = this;
    return (point) => {
      const from = subtract(point, eye);
      const ahead = dot(from, forward);
      return [dot(from, right) / (ahead * spread * aspect), dot(from, up) / (ahead * spread), ahead];
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Ray}
   */
  rayThrough(x, y) {
    const { forward, right, up } = this.axes();
    return { from: this.eye, along: unit(addScaled(addScaled(forward, x * this.spread * this.aspect, right), y * this.spread, up)) };
  }

  /**
   * Moves to the nearest place from which some points are all in the picture.
   * @param {Vec[]} points
   * @param {number} least distance
   */
  frame(points, least) {
    const margin = 1.25;
    const { forward, right, up } = this.axes();
    this.distance = least;
    this.free = 1;
    /** @type {(score: (point: Vec) => number) => number} */
    const lowest = (score) => points.reduce((low, point) => Math.min(low, score(point)), Infinity);
    // Two sides of the view touch the points, and meet at the eye.
    const [across, upward] = [right, up].map((axis, i) => {
      const slope = (this.spread * (i === 0 ? this.aspect : 1)) / margin;
      const [a, b] = [1, -1].map((side) => lowest((point) => slope * dot(point, forward) + side * dot(point, axis)));
      return { aside: (a - b) / 2, depth: (a + b) / (2 * slope) };
    });
    const middle = (lowest((point) => dot(point, forward)) - lowest((point) => -dot(point, forward))) / 2;
    this.distance = Math.max(middle - Math.min(across.depth, upward.depth), least);
    this.target = addScaled(addScaled(addScaled([0, 0, 0], middle, forward), across.aside, right), upward.aside, up);
  }

  /**
   * @param {number} left
   * @param {number} upward
   */
  turn(left, upward) {
    this.yaw += left;
    this.pitch = clamp(this.pitch + upward, -STEEPEST, STEEPEST);
  }

  /** @param {Vec} by units forward, right and up */
  move(by) {
    const { forward, right, up } = this.axes();
    this.target = addScaled(addScaled(addScaled(this.target, by[0], forward), by[1], right), by[2], up);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.distance = clamp(this.distance * this.free * factor, NEAREST, FARTHEST);
    this.free = 1;
  }

  /**
   * Moves the target along the line of sight, and leaves the eye where it is.
   * @param {number} distance
   */
  refocus(distance) {
    this.target = addScaled(this.eye, distance, this.axes().forward);
    this.distance = distance;
    this.free = 1;
  }

  /** @param {Vec} point */
  distanceTo(point) {
    return length(subtract(point, this.eye));
  }
}
