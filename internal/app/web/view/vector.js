/** @typedef {[number, number, number]} Vec Game units. Z is up. */
/** @typedef {{min: Vec, max: Vec}} Box */

/** @type {(a: Vec, k: number, b: Vec) => Vec} */
export const addScaled = (a, k, b) => [a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]];

/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => addScaled(a, -1, b);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec) => number} */
export const length = (a) => Math.hypot(...a);

/** @type {(a: Vec) => Vec} */
export const unit = (a) => addScaled([0, 0, 0], 1 / (length(a) || 1), a);

/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const between = (a, b, share) => addScaled(a, share, subtract(b, a));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {Vec} */
export const UP = [0, 0, 1];

/**
 * Returns the box around points that lie in an array, one after each stride.
 * @param {Float32Array} values
 * @param {number} first
 * @param {number} stride
 * @returns {Box}
 */
export function boundsOf(values, first, stride) {
  /** @type {Box} */
  const box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (let i = first; i < values.length; i += stride) {
    for (let axis = 0; axis < 3; axis++) {
      box.min[axis] = Math.min(box.min[axis], values[i + axis]);
      box.max[axis] = Math.max(box.max[axis], values[i + axis]);
    }
  }
  return values.length > 0 ? box : { min: [0, 0, 0], max: [0, 0, 0] };
}
