import type { Camera } from "../game/camera";

const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
uniform vec4 view; // its top left and size, in cells
uniform float pixel; // the size of one, in cells
vec4 project(vec2 place) { return vec4(((place - view.xy) / view.zw - .5) * vec2(2, -2), 0, 1); }
float box(vec2 p, vec2 halves, float rounding) {
  vec2 d = abs(p) - halves + rounding;
  return length(max(d, 0.)) + min(max(d.x, d.y), 0.) - rounding;
}
// How much of a pixel lies inside an edge that is so far from its middle.
float cover(float distance) { return clamp(.5 - distance / pixel, 0., 1.); }
`;

/** A pair of shaders that draws in the map's cells. */
export class Program {
  private readonly program: WebGLProgram;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    this.program = gl.createProgram();
    const logs = [this.attach(gl.VERTEX_SHADER, vertex), this.attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(logs.join("") + gl.getProgramInfoLog(this.program));
    }
  }

  private attach(kind: GLenum, source: string): string | null {
    const shader = this.gl.createShader(kind);
    if (!shader) return null;
    this.gl.shaderSource(shader, PRELUDE + source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
    return this.gl.getShaderInfoLog(shader);
  }

  uniform(name: string): WebGLUniformLocation | null {
    return this.gl.getUniformLocation(this.program, name);
  }

  use(camera: Camera): void {
    const { x, y, width, height } = camera.bounds;
    this.gl.useProgram(this.program);
    this.gl.uniform4f(this.uniform("view"), x, y, width, height);
    this.gl.uniform1f(this.uniform("pixel"), width / this.gl.drawingBufferWidth);
  }

  /** Gives the named sampler a new texture, which stays bound to that unit. */
  addTexture(name: string, unit: number, filter: GLenum): void {
    const { gl } = this;
    gl.useProgram(this.program);
    gl.uniform1i(this.uniform(name), unit);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }
}
