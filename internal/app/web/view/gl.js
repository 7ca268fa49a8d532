// The little of WebGL that every drawing shares.

/** @import { Camera } from "./camera.js" */
/** @import { Picture } from "./scene.js" */

/** What all shaders know of the view, and of the heights between which things are shown. */
const PRELUDE = `#version 300 es
precision highp float;
uniform mat4 toScreen;
uniform vec3 eye;
uniform vec2 pixels, cut;
`;

export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #locations = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, PRELUDE + [vertex, fragment][i]);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      return shader;
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || String(gl.getProgramInfoLog(this.program)));
    }
  }

  /**
   * @param {Camera} camera
   * @param {number[]} cut
   */
  use(camera, cut) {
    this.gl.useProgram(this.program);
    this.gl.uniformMatrix4fv(this.location("toScreen"), false, camera.matrix());
    this.set("eye", ...camera.eye);
    this.set("pixels", this.gl.drawingBufferWidth, this.gl.drawingBufferHeight);
    this.set("cut", ...cut);
  }

  /** @param {string} name */
  location(name) {
    if (!this.#locations.has(name)) this.#locations.set(name, this.gl.getUniformLocation(this.program, name));
    return this.#locations.get(name) ?? null;
  }

  /**
   * Sets a float or a vector.
   * @param {string} name
   * @param {...number} values
   */
  set(name, ...values) {
    const { gl } = this;
    [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][values.length - 1].call(gl, this.location(name), values);
  }
}

/** Vertices on the graphics card. */
export class Mesh {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Float32Array} values
   * @param {{stride: number, attributes: [first: number, size: number][], instanced?: boolean, indices?: Uint32Array}} layout
   */
  constructor(gl, values, { stride, attributes, instanced, indices }) {
    this.gl = gl;
    this.array = gl.createVertexArray();
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    this.bind();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
    attributes.forEach(([first, size], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * stride, 4 * first);
      gl.vertexAttribDivisor(location, instanced ? 1 : 0);
    });
    if (indices) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers[1]);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
  }

  bind() {
    this.gl.bindVertexArray(this.array);
  }

  dispose() {
    this.gl.deleteVertexArray(this.array);
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
  }
}

/**
 * RGBA repeats and gets smaller copies. RGB is a light map, which must do neither.
 * @param {WebGL2RenderingContext} gl
 * @param {Picture} picture
 * @param {GLenum} format
 */
export function upload(gl, { width, height, pixels }, format) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, pixels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, format === gl.RGB ? gl.LINEAR : gl.LINEAR_MIPMAP_LINEAR);
  if (format !== gl.RGB) gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/** @param {number} colour 0xRRGGBB */
export const rgb = (colour) => [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);

/** @param {number} colour 0xRRGGBB */
export const glsl = (colour) => `vec3(${rgb(colour).map((part) => part.toFixed(3)).join()})`;
