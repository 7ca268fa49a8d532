import { COLOUR } from "./colours.js";
import { Mesh, Program, glsl, rgb, upload } from "./gl.js";
import { VERTEX_SIZE } from "./scene.js";
import { clamp } from "./vector.js";

/** @import { Batch, World } from "./scene.js" */
/** @import { ViewState } from "./state.js" */

const VERTEX = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 places;
// Where the faces were put, and where they are now: an origin, and then three axes.
uniform vec3 spawn[4], pose[4];
out vec3 at;
out vec4 place;
void main() {
  at = pose[0] + mat3(pose[1], pose[2], pose[3]) * ((corner - spawn[0]) * mat3(spawn[1], spawn[2], spawn[3]));
  place = places;
  gl_Position = toScreen * vec4(at, 1);
}`;

const FRAGMENT = `
uniform sampler2D picture, lightMap;
uniform vec4 colour, player;
uniform float textured, marked, lit, haze, exposure;
in vec3 at;
in vec4 place;
out vec4 result;

// Lines of one pixel, which fade out before they would crowd.
float grid(vec2 p) {
  vec2 step = max(fwidth(p), 1e-6), away = abs(fract(p - 0.5) - 0.5) / step;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.04, 0.25, max(step.x, step.y)));
}

// A camera that follows looks through a hole in whatever hides the player.
bool hidesPlayer() {
  if (player.w == 0.0) return false;
  float far = distance(player.xyz, eye), along = dot(at - eye, player.xyz - eye) / (far * far);
  return along < 1.0 - 32.0 / far && at.z > player.z - 16.0 && distance(at, mix(eye, player.xyz, along)) < player.w * along;
}

void main() {
  vec3 normal = normalize(cross(dFdx(at), dFdy(at))), size = abs(normal);
  vec4 surface;
  if (textured > 0.0) {
    surface = texture(picture, place.xy);
    surface.rgb /= max(surface.a, 0.01);
  } else {
    surface = vec4(colour.rgb * (1.0 - 0.2 * grid((size.z >= max(size.x, size.y) ? at.xy : size.x > size.y ? at.yz : at.xz) / 32.0 + 1e-3)), 1);
  }
  if (surface.a < 0.5 || at.z < cut.x || at.z > cut.y || hidesPlayer()) discard;
  vec3 light = vec3(0.58 + 0.36 * dot(normal, vec3(0.35, -0.6, 0.72)));
  // No corner is left black, and a texture is brightened as the game's gamma does.
  if (place.z >= 0.0 && lit > 0.0) light = (0.1 + pow(textureLod(lightMap, place.zw, 0.0).rgb, vec3(0.85))) * (textured > 0.0 ? exposure : 0.92);
  vec3 seen = mix(surface.rgb * light, ${glsl(COLOUR.gold)} * (0.25 + 0.75 * light), 0.65 * marked);
  result = vec4(mix(seen, ${glsl(COLOUR.dusk)}, 0.55 * (1.0 - exp(-pow(distance(at, eye) / haze, 2.0)))), colour.a);
}`;

const UNMOVED = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

/** @param {Batch} batch */
const isSheer = (batch) => batch.opacity < 1 || batch.additive;

/**
 * Returns the factor on the light of textures, which is higher in a dark map.
 * @param {World} world
 */
function exposureOf({ vertices, indices, batches, textures, light }) {
  const [wanted, least, most] = [0.22, 1.3, 2.4];
  /** @type {(pixels: Uint8Array, at: number) => number} */
  const brightness = (pixels, at) => Math.max(pixels[at], pixels[at + 1], pixels[at + 2]) / 255;
  let [sum, count] = [0, 0];
  for (const batch of batches.filter(({ texture }) => texture >= 0)) {
    const { pixels } = textures[batch.texture];
    for (let i = batch.first; i < batch.first + batch.count; i += 3) {
      const [u, v] = vertices.subarray((indices[i] + 1) * VERTEX_SIZE - 2);
      if (u < 0) continue;
      sum += brightness(pixels, (4 * 31 * i) % pixels.length) * brightness(light.pixels, 3 * (Math.floor(v * light.height) * light.width + Math.floor(u * light.width)));
      count++;
    }
  }
  return clamp((wanted * count) / sum || least, least, most);
}

/** Draws the faces that look toward the eye, so that a closed map is open to a view from outside. */
export class WorldDrawing {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {World} world
   */
  constructor(gl, world) {
    this.gl = gl;
    this.world = world;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.mesh = new Mesh(gl, world.vertices, { stride: VERTEX_SIZE, attributes: [[0, 3], [3, 4]], indices: world.indices });
    this.textures = world.textures.map((picture) => upload(gl, picture, gl.RGBA));
    this.light = upload(gl, world.light, gl.RGB);
    this.exposure = exposureOf(world);
  }

  /**
   * @param {ViewState} state
   * @param {boolean} sheer draws what can be seen through, and not the rest
   */
  draw(state, sheer) {
    const { gl, program } = this;
    const [leastHaze, holeRadius] = [6000, 150];
    program.use(state.camera, state.heights());
    program.set("haze", leastHaze + 2.5 * state.camera.distance);
    program.set("player", ...state.camera.target, state.mode === "follow" ? holeRadius : 0);
    program.set("exposure", this.exposure);
    gl.uniform1i(program.location("lightMap"), 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.light);
    gl.activeTexture(gl.TEXTURE0);
    this.mesh.bind();
    gl.depthMask(!sheer);
    // A trigger often lies in the plane of a floor.
    gl.polygonOffset(sheer ? -1 : 0, sheer ? -2 : 0);
    for (const batch of this.world.batches) {
      if (isSheer(batch) !== sheer || !state.shows(batch)) continue;
      gl.bindTexture(gl.TEXTURE_2D, this.textures[batch.texture] ?? this.light);
      gl.blendFunc(gl.SRC_ALPHA, batch.additive ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      const pose = state.run?.poseAt(batch.model, state.seconds);
      gl.uniform3fv(program.location("spawn"), (pose && batch.spawn) ?? UNMOVED);
      gl.uniform3fv(program.location("pose"), pose ?? UNMOVED);
      program.set("colour", ...rgb(batch.colour), batch.opacity);
      program.set("textured", Number(batch.texture >= 0));
      program.set("marked", Number(batch.layer === "blocks" && state.layers.blocks));
      program.set("lit", Number(!sheer));
      gl.drawElements(gl.TRIANGLES, batch.count, gl.UNSIGNED_INT, 4 * batch.first);
    }
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(0, 0);
  }

  dispose() {
    this.mesh.dispose();
    this.gl.deleteProgram(this.program.program);
    for (const texture of [...this.textures, this.light]) this.gl.deleteTexture(texture);
  }
}
