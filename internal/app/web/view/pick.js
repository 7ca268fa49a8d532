// What lies under the pointer, and where a player can stand there.

import { TRAIL_DROP } from "./draw_trail.js";
import { FLAG } from "./run.js";
import { VERTEX_SIZE } from "./scene.js";
import { UP, addScaled, clamp, cross, dot, length, subtract, unit } from "./vector.js";

/** @import { Ray } from "./camera.js" */
/** @import { Run } from "./run.js" */
/** @import { ViewState } from "./state.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {{at: Vec, normal: Vec, distance: number}} Hit */

/**
 * Returns the first solid face that a ray meets from the front, within the cut.
 * @param {ViewState} state
 * @param {Ray} ray
 * @returns {Hit | null}
 */
export function cast(state, { from, along }) {
  if (!state.world) return null;
  const { vertices, indices, batches } = state.world;
  const [low, high] = state.heights();
  /** @type {(index: number) => Vec} */
  const corner = (index) => {
    const at = indices[index] * VERTEX_SIZE;
    return [vertices[at], vertices[at + 1], vertices[at + 2]];
  };
  /** @type {Hit | null} */
  let hit = null;
  for (const { first, count } of batches.filter((batch) => batch.layer === "solids" || batch.layer === "blocks")) {
    for (let i = first; i < first + count; i += 3) {
      // Möller and Trumbore's test, for a clockwise triangle.
      const a = corner(i);
      const [side, other] = [subtract(corner(i + 2), a), subtract(corner(i + 1), a)];
      const p = cross(along, other);
      const area = dot(side, p);
      const offset = subtract(from, a);
      const u = dot(offset, p);
      if (area < 1e-6 || u < 0 || u > area) continue;
      const q = cross(offset, side);
      const v = dot(along, q);
      const distance = dot(other, q) / area;
      if (v < 0 || u + v > area || distance < 0 || distance >= (hit?.distance ?? Infinity)) continue;
      const at = addScaled(from, distance, along);
      if (at[2] >= low && at[2] <= high) hit = { at, distance, normal: unit(cross(side, other)) };
    }
  }
  return hit;
}

/**
 * Returns the centre, in whole units, of a player who stands at a hit: clear of the walls, and on the floor below a wall.
 * @param {ViewState} state
 * @param {Hit} hit
 * @returns {Vec}
 */
export function standingAt(state, hit) {
  if (!state.world) return hit.at;
  const { side, standing } = state.world.body;
  const [steepestFloor, stair, room] = [0.3, 19, side + 2];
  let floor = hit;
  if (hit.normal[2] < steepestFloor) {
    const from = addScaled(hit.at, room * Math.SQRT2, hit.normal);
    floor = cast(state, { from, along: [0, 0, -1] }) ?? { ...hit, at: from, normal: UP };
  }
  let knee = addScaled(floor.at, stair, UP);
  /** @type {Vec[]} */
  const sides = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]];
  for (const along of sides) {
    const wall = cast(state, { from: knee, along });
    if (wall && wall.distance < room && wall.normal[2] < steepestFloor) knee = addScaled(knee, wall.distance - room, along);
  }
  // A corner of the hull rests on a slope or a stair before its middle does.
  let feet = floor.at[2] + (side * (Math.abs(floor.normal[0]) + Math.abs(floor.normal[1]))) / floor.normal[2];
  for (const along of sides.slice(4)) {
    feet = Math.max(feet, cast(state, { from: addScaled(knee, room - 1, along), along: [0, 0, -1] })?.at[2] ?? feet);
  }
  return [Math.round(knee[0]), Math.round(knee[1]), Math.ceil(feet - standing.feet + 0.5)];
}

/**
 * Returns the run and its sample that pass nearest a place on the screen, or null if none is in reach and in sight.
 * @param {ViewState} state
 * @param {number} x
 * @param {number} y
 * @param {number} reach in the units of y
 */
export function runUnder(state, x, y, reach) {
  const { runs, camera } = state;
  const project = camera.projection();
  const [low, high] = state.heights();
  const margin = 64;
  const farthest = (cast(state, camera.rayThrough(x, y))?.distance ?? Infinity) + margin;
  let [found, least] = [/** @type {{run: Run, index: number} | null} */ (null), reach];
  for (const run of runs) {
    for (let index = 0; index < run.count; index++) {
      const point = addScaled(run.origin(index), -TRAIL_DROP, UP);
      const [atX, atY, ahead] = project(point);
      const off = Math.hypot((atX - x) * camera.aspect, atY - y);
      if (off < least && ahead > 0 && point[2] >= low && point[2] <= high && camera.distanceTo(point) < farthest) [found, least] = [{ run, index }, off];
    }
  }
  return found;
}

/**
 * Returns a place that closes a flight: the one at a sample, or on a line's ground its longest. That is a thin wall
 * across its middle, as wide as leaves the rest of the first run free. Without a flight it is the sample's point.
 * @param {ViewState} state
 * @param {{run: Run, index: number}} under
 */
export function closing(state, { run, index }) {
  const [thin, room, widest, tall] = [4, 40, 320, 160];
  const grounded = Array.from({ length: run.count }, (_, i) => i).filter((i) => run.has(i, FLAG.ground));
  const flights = grounded.slice(1).map((to, i) => ({ from: grounded[i], to, way: subtract(run.origin(to), run.origin(grounded[i])) }));
  const flight = flights.find(({ from, to }) => from < index && index < to) ?? (run.isLine ? flights.sort((a, b) => length(b.way) - length(a.way))[0] : undefined);
  if (!flight) return run.origin(index).map(Math.round);
  const middle = run.origin((flight.from + flight.to) >> 1);
  const [along, across] = Math.abs(flight.way[0]) > Math.abs(flight.way[1]) ? [0, 1] : [1, 0];
  const [low, high] = [[-thin, -thin, -tall], [thin, thin, tall]];
  [low[across], high[across]] = [-widest, widest];
  state.runs[0].originsDuring({ from: 0, to: Infinity }).forEach((origin, i) => {
    const off = subtract(origin, middle);
    if ((run === state.run && i >= flight.from && i <= flight.to) || Math.abs(off[along]) > thin + room || Math.abs(off[2]) > tall + room) return;
    if (off[across] > 0) high[across] = clamp(off[across] - room, room, high[across]);
    else low[across] = clamp(off[across] + room, low[across], -room);
  });
  return [low, high].flatMap((corner) => corner.map((part, axis) => Math.round(middle[axis] + part)));
}
