// Unpacks what Go's package scene writes.

import { Run } from "./run.js";
import { boundsOf } from "./vector.js";

/** @import { Box, Vec } from "./vector.js" */
/** @typedef {"solids" | "blocks" | "water" | "ladders" | "triggers"} Layer */
/** @typedef {"start" | "goal" | "via" | "avoid" | "shortcut" | "trap" | "hardest" | "blocked" | "picked"} MarkKind */
/** @typedef {Box & {kind: MarkKind}} Mark */
/** @typedef {{layer: Layer, texture: number, colour: number, opacity: number, additive: boolean, model: number, spawn?: number[], first: number, count: number}} Batch */
/** @typedef {{width: number, height: number, pixels: Uint8Array}} Picture */
/** @typedef {{feet: number, head: number, eyes: number}} Stance Heights from the origin. */
/** @typedef {{side: number, standing: Stance, ducked: Stance}} Body */
/**
 * @typedef {object} World
 * @property {Float32Array} vertices
 * @property {Uint32Array} indices
 * @property {Batch[]} batches
 * @property {Picture[]} textures RGBA
 * @property {Picture} light RGB
 * @property {Box} bounds
 * @property {Body} body
 * @property {string} trouble
 */
/** @typedef {{at: Vec, seconds: number}} Step */
/** @typedef {{from: number, to: number, skill: string}} Band */
/** @typedef {{world: World | null, runs: Run[], marks: Mark[], steps: Step[], bands: Band[]}} Scene */

/** @typedef {{at: number, bytes: number}} Span */
/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {{width: number, height: number, pixels: Span}} PackedPicture */
/**
 * @typedef {object} Header
 * @property {{vertices: Span, indices: Span, batches: Batch[], textures: (PackedPicture & {palette: Span, jpeg: Span, cutOut: boolean})[],
 *   light: PackedPicture, body: Body, trouble: string} | null} world
 * @property {{name: string, timerStart: number, time: number, role: string, tracks: {model: number, poses: Span}[], samples: Span}[]} runs
 * @property {{kind: MarkKind, min: Point, max: Point}[]} marks
 * @property {{at: Point, seconds: number}[]} steps
 * @property {Band[]} bands
 */

/** The numbers of a vertex: its position, and its places in the texture and the light map. */
export const VERTEX_SIZE = 7;

/** @type {(p: Point) => Vec} */
const vec = (p) => [p.x, p.y, p.z];

/**
 * @param {Blob} packed
 * @returns {Promise<Scene>}
 */
export async function unpack(packed) {
  const data = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const start = 4 + new DataView(data).getUint32(0, true);
  /** @type {Header} */
  const { world, runs, marks, steps, bands } = JSON.parse(new TextDecoder().decode(data.slice(4, start)));
  /** @param {Span} span */
  const cut = (span) => data.slice(start + span.at, start + span.at + span.bytes);
  const vertices = new Float32Array(world ? cut(world.vertices) : new ArrayBuffer(0));
  return {
    world: world && {
      ...world,
      vertices,
      indices: new Uint32Array(cut(world.indices)),
      textures: await Promise.all(world.textures.map(async (t) => (
        t.jpeg.bytes > 0 ? decode(cut(t.jpeg)) : { ...t, pixels: paint(new Uint8Array(cut(t.pixels)), new Uint8Array(cut(t.palette)), t.cutOut) }
      ))),
      light: { ...world.light, pixels: new Uint8Array(cut(world.light.pixels)) },
      bounds: boundsOf(vertices, 0, VERTEX_SIZE),
    },
    runs: runs.map((run) => new Run(run, new Float32Array(cut(run.samples)), new Map(run.tracks.map(({ model, poses }) => [model, new Float32Array(cut(poses))])))),
    bands,
    marks: marks.map((mark) => ({ kind: mark.kind, min: vec(mark.min), max: vec(mark.max) })),
    steps: steps.map(({ at, seconds }) => ({ at: vec(at), seconds })),
  };
}

/**
 * @param {ArrayBuffer} jpeg
 * @returns {Promise<Picture>}
 */
async function decode(jpeg) {
  const picture = await createImageBitmap(new Blob([jpeg]));
  const { width, height } = picture;
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));
  pen.drawImage(picture, 0, 0);
  return { width, height, pixels: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer) };
}

/**
 * Returns RGBA, in which a hole is all zero so that its colour does not bleed.
 * @param {Uint8Array} indices
 * @param {Uint8Array} palette
 * @param {boolean} cutOut
 */
function paint(indices, palette, cutOut) {
  const colours = new Uint8Array(4 * 256);
  for (let i = 0; i < (cutOut ? 255 : 256); i++) colours.set([palette[3 * i], palette[3 * i + 1], palette[3 * i + 2], 255], 4 * i);
  const words = new Uint32Array(colours.buffer);
  const pixels = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) pixels[i] = words[indices[i]];
  return new Uint8Array(pixels.buffer);
}
