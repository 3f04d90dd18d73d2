import { Cell } from "muster-client";
import type { Match } from "muster-client";
import type { Camera } from "../game/camera";
import type { Game } from "../game/game";
import { channels } from "./colours";
import { Program } from "./program";

const [CELLS_UNIT, FOG_UNIT, PALETTE_UNIT] = [0, 1, 2];
const FOG_EVERY_MS = 100;
const [FLOOR, WALL, VOID, CRATE] = [0x27332d, 0x66707f, 0x14263b, 0x9a7448];

/** Terrains and obstacles have no colours, so their names are taken as hints. */
const HINTS: [RegExp, number][] = [
  [/water|sea|river|lake/, 0x1d4468],
  [/swamp|marsh|mud/, 0x3a3d22],
  [/road|path|bridge/, 0x575043],
  [/sand|desert/, 0x6b6040],
  [/snow|ice/, 0x65798a],
  [/lava|fire/, 0x7a3018],
  [/tree|bush|sprout|forest/, 0x3f8a4c],
  [/rock|stone/, 0x8a8d94],
  [/mushroom/, 0xc4605a],
  [/gold|mine/, 0xc9a53f],
];
const OTHER_TERRAINS = [0x3b3550, 0x47392e, 0x234547, 0x45303a];

const VERTEX = `
uniform vec2 size;
out vec2 place;
void main() {
  place = size * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = project(place);
}`;

const FRAGMENT = `
uniform vec2 size;
uniform bool fogged;
uniform sampler2D cells, fog, palette;
in vec2 place;
out vec4 colour;
vec3 paint(int cell) { return texelFetch(palette, ivec2(cell, 0), 0).rgb; }
void main() {
  int cell = int(texture(cells, place / size).r * 255. + .5);
  vec2 p = fract(place) - .5;
  vec3 rgb = paint(cell);
  if ((cell & 7) == ${Cell.OBSTACLE}) rgb = mix(paint(0), rgb, cover(box(p, vec2(.45), .2)));
  float grid = 1. - cover(max(abs(p.x), abs(p.y)) - .5 + .5 * pixel);
  rgb *= 1. - .3 * grid * clamp(.05 / pixel - .4, 0., 1.);
  if (fogged) rgb *= mix(.3, 1., texture(fog, place / size).r * 127.5);
  colour = vec4(rgb, 1);
}`;

const hinted = (name: string, otherwise: number) =>
  HINTS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ?? otherwise;

function cellColour({ client }: Game, cell: number): number {
  const [kind, variety]: [Cell, number] = [cell & 7, cell >> 3];
  if (kind === Cell.WALL) return WALL;
  if (kind === Cell.VOID) return VOID;
  if (kind === Cell.OBSTACLE) return hinted(client.obstacleName(variety), CRATE);
  if (variety === 0) return FLOOR;
  return hinted(client.terrainName(variety), OTHER_TERRAINS[variety % OTHER_TERRAINS.length]);
}

/** The cells, where any that has a terrain is floor with that as its variety. */
function paintedCells({ client }: Game): Uint8Array | undefined {
  const terrain = client.terrain()?.slice();
  const cells = client.cells();
  if (!terrain || !cells) return cells;
  return terrain.map((variety, i) => (variety > 0 ? variety << 3 : cells[i]));
}

/** The map and its fog: one quad, whatever their size. */
export class Ground {
  private readonly program: Program;
  private uploaded = { game: undefined as Game | undefined, revision: "", fogAt: 0, fogged: false };

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.program.addTexture("cells", CELLS_UNIT, gl.NEAREST);
    this.program.addTexture("fog", FOG_UNIT, gl.LINEAR);
    this.program.addTexture("palette", PALETTE_UNIT, gl.NEAREST);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  }

  private upload(unit: number, format: GLenum, width: number, height: number, data: Uint8Array) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, data);
  }

  private refresh(game: Game, { width, height, definitions, mapRevision }: Match): void {
    const { gl, uploaded } = this;
    const revision = `${definitions} ${mapRevision}`;
    if (game !== uploaded.game || revision !== uploaded.revision) {
      const colours = Array.from({ length: 256 }, (_, cell) => channels(cellColour(game, cell)));
      this.upload(
        PALETTE_UNIT,
        gl.RGB,
        256,
        1,
        Uint8Array.from(colours.flat(), (c) => c * 255),
      );
      const cells = paintedCells(game) ?? new Uint8Array(width * height).fill(Cell.VOID);
      this.upload(CELLS_UNIT, gl.LUMINANCE, width, height, cells);
      Object.assign(uploaded, { game, revision, fogAt: -Infinity });
    }
    if (performance.now() - uploaded.fogAt >= FOG_EVERY_MS) {
      const fog = game.client.fog();
      if (fog) this.upload(FOG_UNIT, gl.LUMINANCE, width, height, fog);
      Object.assign(uploaded, { fogAt: performance.now(), fogged: fog !== undefined });
    }
  }

  draw(game: Game, match: Match, camera: Camera): void {
    const { gl, program } = this;
    this.refresh(game, match);
    program.use(camera);
    gl.uniform2f(program.uniform("size"), match.width, match.height);
    gl.uniform1i(program.uniform("fogged"), Number(this.uploaded.fogged));
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
