// Where the camera goes when nobody steers it.

import { cast } from "./pick.js";
import { SAMPLE } from "./run.js";
import { VERTEX_SIZE } from "./scene.js";
import { UP, addScaled, between, clamp, length, subtract } from "./vector.js";

/** @import { CameraMode } from "./camera.js" */
/** @import { Period } from "./run.js" */
/** @import { MarkKind, World } from "./scene.js" */
/** @import { ViewState } from "./state.js" */
/** @import { Vec } from "./vector.js" */

/** The distance from which a player and the next jump fill the picture. */
const CLOSE = 420;
/** What a label needs above its mark. */
const HEADROOM = 72;

/**
 * Shows the whole run, or else the whole world, from its long side.
 * @param {ViewState} state
 */
export function showAll(state) {
  const box = state.run?.bounds ?? state.world?.bounds;
  if (!box || (!state.run && !state.world?.vertices.length)) return;
  const size = subtract(box.max, box.min);
  const isTall = size[2] > 0.6 * Math.max(size[0], size[1]);
  state.mode = "orbit";
  state.camera.yaw = size[0] > size[1] === state.camera.aspect > 1 ? 1.1 : 0.45;
  state.camera.pitch = isTall ? -0.45 : -0.8;
  const points = state.run?.originsDuring({ from: 0, to: Infinity }) ?? cornersOf(state.world);
  state.camera.frame([...points, ...state.marks.flatMap((mark) => [mark.min, addScaled(mark.max, HEADROOM, UP)])], CLOSE);
}

/**
 * Leaves out triggers, since a pit can lie far below a map.
 * @param {World | null} world
 * @returns {Vec[]}
 */
function cornersOf(world) {
  if (!world) return [];
  return world.batches.filter(({ layer }) => layer !== "triggers").flatMap(({ first, count }) => Array.from(
    world.indices.subarray(first, first + count), (i) => /** @type {Vec} */ ([...world.vertices.subarray(i * VERTEX_SIZE, i * VERTEX_SIZE + 3)]),
  ));
}

/**
 * Cuts to the player's storey and looks down on the run there, or takes that cut away.
 * @param {ViewState} state
 */
export function toggleStorey(state) {
  state.cut.storey = !state.cut.storey;
  if (!state.cut.storey || !state.run || state.mode !== "orbit") return;
  const [low, high] = state.heights();
  state.camera.pitch = -1;
  state.camera.frame(state.run.originsDuring({ from: 0, to: Infinity }).filter((origin) => origin[2] > low && origin[2] < high), CLOSE);
}

/**
 * Looks at a part of the run from behind and aside, where most room is.
 * @param {ViewState} state
 * @param {Period} period
 */
export function showPeriod(state, period) {
  const { run } = state;
  if (!run || state.mode === "first person" || state.mode === "follow") return;
  const way = subtract(run.originAt(period.to), run.originAt(period.from));
  state.mode = "orbit";
  const path = run.originsDuring(period);
  // The camera turns around the path itself, since the middle of a bend may be in a wall.
  const target = path[path.length >> 1];
  const distance = path.reduce((most, point) => Math.max(most, 2.4 * length(subtract(point, target))), CLOSE);
  lookAt(state, target, distance, way);
}

/**
 * @param {ViewState} state
 * @param {Vec} target
 * @param {number} distance
 * @param {Vec} way that the player goes there
 */
function lookAt(state, target, distance, way) {
  const { camera } = state;
  Object.assign(camera, { target, distance });
  let best = { yaw: 0, pitch: 0, free: -1 };
  for (const pitch of [-0.5, -0.15]) {
    for (const aside of [0.9, -0.9, 0.3, -0.3, 2.2, -2.2]) {
      Object.assign(camera, { yaw: Math.atan2(way[1], way[0]) + aside, pitch });
      const free = freeShare(state);
      if (free > best.free) best = { yaw: camera.yaw, pitch, free };
    }
  }
  Object.assign(camera, best);
}

/**
 * Returns the share of its distance from which the camera sees its target. Walls that face away from it hide nothing.
 * @param {ViewState} state
 */
function freeShare(state) {
  const [gap, least] = [12, 0.15];
  const { target, distance } = state.camera;
  const { forward } = state.camera.axes();
  const inTheWay = cast(state, { from: addScaled(target, -distance, forward), along: forward });
  if (!inTheWay || inTheWay.distance > distance - gap) return 1;
  const behind = cast(state, { from: target, along: subtract([0, 0, 0], forward) });
  return clamp((Math.min(behind?.distance ?? distance, distance - inTheWay.distance) - gap) / distance, least, 1);
}

/**
 * @param {ViewState} state
 * @param {CameraMode} mode
 */
export function changeCamera(state, mode) {
  const { camera } = state;
  state.mode = mode;
  if (mode === "fly") camera.refocus(0);
  if (mode === "orbit" && camera.distance === 0) camera.refocus(CLOSE);
  if (mode === "follow") Object.assign(camera, { distance: CLOSE, free: 1, pitch: -0.45, yaw: state.run?.viewAt(state.seconds).yaw ?? camera.yaw });
}

/**
 * Keeps a camera with the player.
 * @param {ViewState} state
 * @param {number} played seconds since the last picture
 */
export function track(state, played) {
  const { run, camera, seconds } = state;
  if (run && state.mode === "first person") {
    const height = state.world?.body[run.stance(run.indexAt(seconds))].eyes ?? 0;
    Object.assign(camera, run.viewAt(seconds), { distance: 0, target: addScaled(run.originAt(seconds), height, UP) });
    camera.turn(0, 0);
  } else if (run && state.mode === "follow") {
    const [glance, turnRate, easeRate] = [0.4, 2, 8];
    const way = subtract(run.originAt(seconds + glance), run.originAt(seconds - glance));
    const astray = Math.atan2(way[1], way[0]) - camera.yaw;
    if (Math.hypot(way[0], way[1]) > CLOSE / 8) camera.yaw += Math.atan2(Math.sin(astray), Math.cos(astray)) * Math.min(turnRate * played, 1);
    const ease = played > 0 ? Math.min(easeRate * played, 1) : 1;
    const origin = run.originAt(seconds);
    camera.target = [origin[0], origin[1], between(camera.target, origin, ease)[2]];
  }
}

/**
 * Looks at the first mark of some kind, and at the run where it comes nearest.
 * @param {ViewState} state
 * @param {MarkKind} kind
 */
export function showMark(state, kind) {
  const at = state.marks.find((mark) => mark.kind === kind)?.min;
  if (!at) return;
  const { run } = state;
  const path = run?.originsDuring({ from: 0, to: Infinity }).map((origin) => length(subtract(origin, at))) ?? [];
  if (run) state.seconds = run.value(path.reduce((best, away, i) => (away < path[best] ? i : best), 0), SAMPLE.seconds);
  Object.assign(state, { mode: "orbit", playing: false });
  lookAt(state, at, 1.5 * CLOSE, run ? subtract(run.originAt(state.seconds + 0.5), run.originAt(state.seconds - 0.5)) : [1, 0, 0]);
  state.changed();
}
