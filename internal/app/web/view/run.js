import { between, boundsOf, clamp } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/** @typedef {{from: number, to: number}} Period In seconds. */

/** Where each number of a sample is. */
export const SAMPLE = { seconds: 0, origin: 1, yaw: 4, pitch: 5, speed: 6, fog: 7, frame: 8, flags: 9, size: 10 };

export const FLAG = {
  forward: 1, back: 2, left: 4, right: 8, jump: 16, duck: 32,
  ground: 64, ducked: 128, leftStrafe: 256, rightStrafe: 512, teleported: 1024,
};

/** A run's samples, and the player at any time between them. */
export class Run {
  /**
   * @param {{name: string, timerStart: number, time: number, role: string}} about Its times are in seconds.
   * @param {Float32Array} samples
   * @param {Map<number, Float32Array>} tracks the poses of each model that moves, each after the seconds from which it holds
   */
  constructor({ name, timerStart, time, role }, samples, tracks) {
    this.name = name;
    this.samples = samples;
    this.tracks = tracks;
    this.timerStart = timerStart;
    this.time = time;
    /** A line has no player on it. */
    this.isLine = role === "line";
    this.count = samples.length / SAMPLE.size;
    this.seconds = this.value(this.count - 1, SAMPLE.seconds);
    this.bounds = boundsOf(samples, SAMPLE.origin, SAMPLE.size);
    const speeds = Float32Array.from({ length: this.count }, (_, i) => this.value(i, SAMPLE.speed)).sort();
    this.topSpeed = speeds[this.count - 1];
    // A standing start or one fall would otherwise take up most of the colours.
    const slow = Math.floor(speeds[Math.floor(0.1 * this.count)]);
    this.speedRange = [slow, Math.max(Math.ceil(speeds[Math.floor(0.98 * this.count)]), slow + 10)];
  }

  /**
   * @param {number} index
   * @param {number} field of SAMPLE
   */
  value(index, field) {
    return this.samples[index * SAMPLE.size + field];
  }

  /**
   * @param {number} index
   * @param {number} flag
   */
  has(index, flag) {
    return (this.value(index, SAMPLE.flags) & flag) !== 0;
  }

  /**
   * @param {number} index
   * @returns {Vec}
   */
  origin(index) {
    return [this.value(index, SAMPLE.origin), this.value(index, SAMPLE.origin + 1), this.value(index, SAMPLE.origin + 2)];
  }

  /** @param {number} index */
  stance(index) {
    return this.has(index, FLAG.ducked) ? "ducked" : "standing";
  }

  /**
   * Returns the sample of the frame that is being played at some time.
   * @param {number} seconds
   */
  indexAt(seconds) {
    const rounding = 2e-4;
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.value(middle, SAMPLE.seconds) < seconds - rounding) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} seconds */
  originAt(seconds) {
    const index = this.indexAt(seconds);
    if (index === 0 || this.has(index, FLAG.teleported) || this.stance(index) !== this.stance(index - 1)) return this.origin(index);
    const [from, to] = [this.value(index - 1, SAMPLE.seconds), this.value(index, SAMPLE.seconds)];
    return between(this.origin(index - 1), this.origin(index), clamp((seconds - from) / (to - from) || 0, 0, 1));
  }

  /**
   * Returns the yaw and the pitch in radians, upward, averaged over a moment: a machine's view flickers from frame to frame.
   * @param {number} seconds
   */
  viewAt(seconds) {
    const moment = 0.08;
    let [x, y, pitch, weights] = [0, 0, 0, 1e-9];
    for (let i = this.indexAt(seconds - moment), last = this.indexAt(seconds + moment); i <= last; i++) {
      const weight = Math.max(1 - Math.abs(this.value(i, SAMPLE.seconds) - seconds) / moment, 1e-3);
      const yaw = (this.value(i, SAMPLE.yaw) * Math.PI) / 180;
      x += weight * Math.cos(yaw);
      y += weight * Math.sin(yaw);
      pitch -= (weight * this.value(i, SAMPLE.pitch) * Math.PI) / 180;
      weights += weight;
    }
    return { yaw: Math.atan2(y, x), pitch: pitch / weights };
  }

  /**
   * Returns a model's origin, forward, left and up at some time, if it moves.
   * @param {number} model
   * @param {number} seconds
   */
  poseAt(model, seconds) {
    const [size, poses] = [13, this.tracks.get(model)];
    let at = 0;
    while (poses && poses[at + size] <= seconds) at += size;
    return poses?.subarray(at + 1, at + size);
  }

  /** @param {Period} period */
  originsDuring({ from, to }) {
    const first = this.indexAt(from);
    return Array.from({ length: this.indexAt(to) + 1 - first }, (_, i) => this.origin(first + i));
  }
}
