import { COLOUR, SKILL_COLOURS, SPEED_COLOURS } from "./colours.js";
import { Mesh, Program, glsl, rgb } from "./gl.js";
import { FLAG, SAMPLE } from "./run.js";

/** @import { Run } from "./run.js" */
/** @import { ViewState } from "./state.js" */

/** How far below the player's centre the trail runs: just above the floor when ducked. */
export const TRAIL_DROP = 14;

// Each frame is a rectangle of a fixed width on the screen.
const VERTEX = `
layout(location = 0) in vec4 before;
layout(location = 1) in vec4 after;
layout(location = 2) in float flagsAfter;
layout(location = 3) in float speed;
uniform vec3 own;
uniform vec2 speeds, chosen, part;
uniform float width, colouring;
out vec3 colour;
out float height;

vec3 colourOf(int flags) {
  vec3 ramp[${SPEED_COLOURS.length}] = vec3[](${SPEED_COLOURS.map(glsl).join()});
  float stop = clamp((speed - speeds.x) / (speeds.y - speeds.x), 0.0, 0.999) * ${SPEED_COLOURS.length - 1}.0;
  if (colouring == 0.0) return own;
  if (colouring == 1.0) return mix(ramp[int(stop)], ramp[int(stop) + 1], fract(stop));
  if ((flags & ${FLAG.ground}) != 0) return ${glsl(COLOUR.grey)};
  return (flags & ${FLAG.leftStrafe}) != 0 ? ${glsl(COLOUR.blue)} : (flags & ${FLAG.rightStrafe}) != 0 ? ${glsl(COLOUR.orange)} : ${glsl(COLOUR.white)};
}

void main() {
  vec3 drop = vec3(0, 0, ${TRAIL_DROP}), from = before.yzw - drop, to = after.yzw - drop;
  vec4 a = toScreen * vec4(from, 1), b = toScreen * vec4(to, 1);
  bool atEnd = gl_VertexID >= 2, isChosen = after.x > chosen.x + 1e-3 && after.x < chosen.y + 1e-3;
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * pixels + 1e-6);
  float across = float(gl_VertexID & 1) * 2.0 - 1.0;
  height = atEnd ? to.z : from.z;
  colour = isChosen ? mix(colourOf(int(flagsAfter)), vec3(1), 0.35) : colourOf(int(flagsAfter));
  gl_Position = atEnd ? b : a;
  gl_Position.xy += (vec2(-along.y, along.x) * across + along * (atEnd ? 0.3 : -0.3)) * width * (isChosen ? 2.2 : 1.0) / pixels * gl_Position.w;
  if ((int(flagsAfter) & ${FLAG.teleported}) != 0 || min(a.w, b.w) < 8.0 || after.x < part.x || before.x > part.y) gl_Position = vec4(0, 0, 2, 1);
}`;

const FRAGMENT = `
uniform float opacity, brightness;
in vec3 colour;
in float height;
out vec4 result;
void main() {
  if (height < cut.x || height > cut.y) discard;
  result = vec4(colour * brightness, opacity);
}`;

/** Draws runs as lines with a dark rim. What lies behind a wall shows faintly. */
export class TrailDrawing {
  /** @type {Map<Run, Mesh>} */
  #meshes = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
  }

  /** @param {ViewState} state */
  draw(state) {
    const { gl, program } = this;
    const [width, otherWidth, rim] = [3.5, 2.5, 2].map((size) => size * devicePixelRatio);
    this.#keep(state.runs);
    program.use(state.camera, state.heights());
    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    for (const [i, run] of [...state.runs.entries()].reverse()) {
      const chosen = i === 0 ? state.chosen : null;
      this.#meshes.get(run)?.bind();
      const banded = i === 0 && state.colouring === "skill";
      const whole = { from: 0, to: run.seconds, colour: banded ? COLOUR.grey : state.colourOf(i) };
      const parts = [whole, ...(banded ? state.bands : []).map((band) => ({ ...band, colour: SKILL_COLOURS[band.skill] }))];
      program.set("colouring", i > 0 || banded ? 0 : state.colouring === "speed" ? 1 : 2);
      program.set("speeds", ...run.speedRange);
      program.set("chosen", chosen?.from ?? -1, chosen?.to ?? -1);
      /** @type {{depth: GLenum, opacity: number, brightness: number, extra: number}[]} */
      const passes = [{ depth: gl.LEQUAL, opacity: 1, brightness: 0.15, extra: rim }, { depth: gl.LEQUAL, opacity: 1, brightness: 1, extra: 0 }];
      if (state.mode === "orbit") passes.push({ depth: gl.GREATER, opacity: 0.16, brightness: 1, extra: -rim / 2 });
      for (const { depth, opacity, brightness, extra } of passes) {
        gl.depthFunc(depth);
        program.set("opacity", opacity);
        program.set("brightness", brightness);
        program.set("width", (i === 0 || run.isLine ? width : otherWidth) + extra);
        for (const { from, to, colour } of parts) {
          program.set("own", ...rgb(colour));
          program.set("part", from, to);
          gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, run.count - 1);
        }
      }
    }
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.CULL_FACE);
  }

  /** @param {Run[]} runs */
  #keep(runs) {
    for (const [run, mesh] of this.#meshes) {
      if (!runs.includes(run) && this.#meshes.delete(run)) mesh.dispose();
    }
    const { size, flags, speed } = SAMPLE;
    for (const run of runs.filter((known) => !this.#meshes.has(known))) {
      this.#meshes.set(run, new Mesh(this.gl, run.samples, {
        stride: size, instanced: true, attributes: [[0, 4], [size, 4], [size + flags, 1], [size + speed, 1]],
      }));
    }
  }
}
