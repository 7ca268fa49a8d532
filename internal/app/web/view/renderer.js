import { COLOUR } from "./colours.js";
import { BoxDrawing } from "./draw_boxes.js";
import { TrailDrawing } from "./draw_trail.js";
import { WorldDrawing } from "./draw_world.js";
import { Program, glsl } from "./gl.js";

/** @import { ViewState } from "./state.js" */

const SKY_VERTEX = `
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(screen.x, -screen.y, 0, 1);
}`;

const SKY_FRAGMENT = `
uniform vec2 view;
in vec2 screen;
out vec4 result;
void main() {
  float upward = sin(view.x - atan(screen.y * view.y));
  vec3 sky = mix(${glsl(COLOUR.dusk)}, vec3(0.27, 0.42, 0.64), smoothstep(0.0, 0.6, upward));
  result = vec4(mix(sky, ${glsl(COLOUR.night)}, smoothstep(0.0, 1.0, -upward)), 1);
}`;

/** Draws a view's state on a canvas. */
export class Renderer {
  /** @type {WorldDrawing | null} */
  #world = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    // The picture is kept, so that it can be saved.
    const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.canvas = canvas;
    this.gl = gl;
    this.sky = new Program(gl, SKY_VERTEX, SKY_FRAGMENT);
    this.trails = new TrailDrawing(gl);
    this.boxes = new BoxDrawing(gl);
    gl.frontFace(gl.CW);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    for (const feature of [gl.BLEND, gl.CULL_FACE, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
  }

  /** @param {ViewState} state */
  draw(state) {
    const { gl, canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(Math.round(size * devicePixelRatio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if ((this.#world?.world ?? null) !== state.world) {
      this.#world?.dispose();
      this.#world = state.world && new WorldDrawing(gl, state.world);
    }
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.DEPTH_TEST);
    gl.bindVertexArray(null);
    this.sky.use(state.camera, [0, 0]);
    this.sky.set("view", state.camera.pitch, state.camera.spread);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.enable(gl.DEPTH_TEST);
    this.#world?.draw(state, false);
    this.#world?.draw(state, true);
    this.trails.draw(state);
    this.boxes.draw(state);
  }
}
