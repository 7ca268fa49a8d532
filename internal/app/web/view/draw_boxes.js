import { MARK_COLOURS } from "./colours.js";
import { Program, rgb } from "./gl.js";
import { addScaled } from "./vector.js";

/** @import { Body } from "./scene.js" */
/** @import { ViewState } from "./state.js" */
/** @import { Box, Vec } from "./vector.js" */

const VERTEX = `
uniform vec3 low, high;
out vec3 within;
// The corners of a cube as one strip. Their bits say whether they are high in x, y and z.
const int strip[14] = int[](7, 6, 5, 4, 0, 6, 2, 7, 3, 5, 1, 0, 3, 2);
void main() {
  int corner = strip[gl_VertexID];
  within = vec3(corner & 1, corner >> 1 & 1, corner >> 2);
  gl_Position = toScreen * vec4(mix(low, high, within), 1);
}`;

const FRAGMENT = `
uniform vec4 colour;
in vec3 within;
out vec4 result;
void main() {
  vec3 away = min(within, 1.0 - within) / max(fwidth(within), 1e-5);
  // On a face one of these is about 0, and on an edge two are.
  float toEdge = max(min(away.x, away.y), min(max(away.x, away.y), away.z));
  result = vec4(colour.rgb, mix(1.0, colour.a, smoothstep(0.4, 1.4, toEdge)));
}`;

/**
 * @param {Vec} origin
 * @param {Body} body
 * @param {"standing" | "ducked"} stance
 * @returns {Box}
 */
function hullAt(origin, body, stance) {
  return { min: addScaled(origin, 1, [-body.side, -body.side, body[stance].feet]), max: addScaled(origin, 1, [body.side, body.side, body[stance].head]) };
}

/** Draws the marks and the players as glass boxes. */
export class BoxDrawing {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
  }

  /** @param {ViewState} state */
  draw(state) {
    const { gl, program } = this;
    if (!state.world) return;
    const { body } = state.world;
    const boxes = state.allMarks().map((mark) => ({
      ...(mark.min.every((part, i) => part === mark.max[i]) ? hullAt(mark.min, body, "standing") : mark), colour: MARK_COLOURS[mark.kind], opacity: 0.1,
    }));
    state.runs.forEach((run, i) => {
      const seconds = state.secondsOf(run);
      if (!run.isLine && (i > 0 || state.mode !== "first person")) {
        boxes.push({ ...hullAt(run.originAt(seconds), body, run.stance(run.indexAt(seconds))), colour: state.colourOf(i), opacity: 0.3 });
      }
    });
    const [low, high] = state.heights();
    program.use(state.camera, [low, high]);
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    for (const { min, max, colour, opacity } of boxes.filter((box) => box.max[2] > low && box.min[2] < high)) {
      program.set("low", ...min);
      program.set("high", ...max);
      program.set("colour", ...rgb(colour), opacity);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 14);
    }
    gl.enable(gl.CULL_FACE);
  }
}
