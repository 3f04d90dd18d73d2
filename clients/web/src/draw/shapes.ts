import type { Camera } from "../game/camera";
import type { Point } from "../game/game";
import { Program } from "./program";

export enum Shape {
  Box,
  Disc,
  Ring,
  Cone, // its height is the cosine of half its angle
  // The rest are units, and have an outline.
  Unarmed,
  Melee,
  Ranged,
  Siege,
  Building,
}

const UNIT = 3;
const FLOATS = 8; // for each shape: two texels
const ROW = 1024; // shapes

// Shapes are read from a texture, as many small instances are slow on some drivers.
const VERTEX = `
uniform highp sampler2D shapes;
out vec2 p;
flat out vec2 halves;
flat out vec4 paint;
flat out int shape;
void main() {
  int index = gl_VertexID / 6, corner = gl_VertexID % 6;
  ivec2 at = ivec2(index % ${ROW} * 2, index / ${ROW});
  vec4 a = texelFetch(shapes, at, 0), b = texelFetch(shapes, at + ivec2(1, 0), 0);
  halves = a.zw;
  shape = int(b.y);
  paint = vec4(vec3(ivec3(b.z) >> ivec3(16, 8, 0) & 255) / 255., b.w);
  vec2 extent = (shape == ${Shape.Box} ? halves : halves.xx) + pixel;
  p = extent * (vec2(corner & 1, corner >= 2 && corner <= 4) * 2. - 1.);
  gl_Position = project(a.xy + mat2(cos(b.x), sin(b.x), -sin(b.x), cos(b.x)) * p);
}`;

const FRAGMENT = `
in vec2 p;
flat in vec2 halves;
flat in vec4 paint;
flat in int shape;
out vec4 colour;
void main() {
  float r = halves.x, edge = length(p) - r;
  float nose = length(p - vec2(.45 * r, 0)) - .24 * r;
  if (shape == ${Shape.Box}) edge = box(p, halves, 0.);
  if (shape == ${Shape.Ring}) edge = abs(edge + .7 * pixel) - .7 * pixel;
  if (shape == ${Shape.Cone}) edge = max(edge, length(p) * halves.y - p.x);
  if (shape == ${Shape.Unarmed}) nose = abs(length(p) - .35 * r) - .08 * r;
  if (shape == ${Shape.Ranged}) {
    edge = max(edge, dot(vec2(p.x - r, abs(p.y)), vec2(.5, .866)) - .1 * r);
    nose = length(p + vec2(.15 * r, 0)) - .2 * r;
  }
  if (shape == ${Shape.Siege}) {
    edge = box(p, vec2(.88 * r), .3 * r);
    nose = box(p - vec2(.3 * r, 0), vec2(.5, .16) * r, 0.);
  }
  if (shape == ${Shape.Building}) {
    edge = box(p, vec2(r), .15 * r);
    nose = abs(box(p, vec2(.62 * r), .1 * r)) - .03 * r;
  }
  vec3 rgb = paint.rgb;
  if (shape > ${Shape.Cone}) {
    float detail = clamp(r / pixel / 3. - .7, 0., 1.);
    rgb = mix(rgb, vec3(1), .75 * detail * cover(nose));
    rgb *= 1. - .55 * detail * cover(-edge - max(pixel, min(.1 * r, .06)));
  }
  colour = vec4(rgb, 1) * paint.a * cover(edge);
}`;

/** Everything that stands on the ground, gathered for one draw call. Sizes are halves, in cells. */
export class Shapes {
  private readonly program: Program;
  private data = new Float32Array(ROW * FLOATS);
  private count = 0;
  private rows = 0; // of the texture

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.program.addTexture("shapes", UNIT, gl.NEAREST);
  }

  // prettier-ignore
  add(shape: Shape, x: number, y: number, width: number, height: number, colour: number,
      alpha = 1, angle = 0): void {
    let at = this.count++ * FLOATS;
    if (at === this.data.length) {
      const full = this.data;
      this.data = new Float32Array(2 * at);
      this.data.set(full);
    }
    const { data } = this;
    data[at++] = x;
    data[at++] = y;
    data[at++] = width;
    data[at++] = height;
    data[at++] = angle;
    data[at++] = shape;
    data[at++] = colour;
    data[at] = alpha;
  }

  ring({ x, y }: Point, radius: number, colour: number, alpha = 1): void {
    if (radius > 0) this.add(Shape.Ring, x, y, radius, radius, colour, alpha);
  }

  line(from: Point, to: Point, width: number, colour: number, alpha = 1): void {
    const [dx, dy] = [(to.x - from.x) / 2, (to.y - from.y) / 2];
    const [length, angle] = [Math.hypot(dx, dy), Math.atan2(dy, dx)];
    this.add(Shape.Box, from.x + dx, from.y + dy, length, width / 2, colour, alpha, angle);
  }

  /** Through x, y, x, y... */
  path(points: number[], width: number, colour: number, alpha = 1): void {
    for (let i = 0; i + 3 < points.length; i += 2) {
      const [x, y, toX, toY] = points.slice(i, i + 4);
      this.line({ x, y }, { x: toX, y: toY }, width, colour, alpha);
    }
  }

  /** And starts afresh. */
  draw(camera: Camera): void {
    const { gl, data, count } = this;
    const { TEXTURE_2D, RGBA, FLOAT } = gl;
    this.program.use(camera);
    gl.activeTexture(gl.TEXTURE0 + UNIT);
    if (this.rows * ROW * FLOATS !== data.length) {
      this.rows = data.length / (ROW * FLOATS);
      gl.texImage2D(TEXTURE_2D, 0, gl.RGBA32F, 2 * ROW, this.rows, 0, RGBA, FLOAT, null);
    }
    gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, 2 * ROW, Math.ceil(count / ROW), RGBA, FLOAT, data);
    gl.drawArrays(gl.TRIANGLES, 0, 6 * count);
    this.count = 0;
  }
}
