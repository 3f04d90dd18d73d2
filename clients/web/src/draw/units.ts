import { EffectFlags, TypeFlags, UnitFlags } from "muster-client";
import type { Type } from "muster-client";
import type { Game } from "../game/game";
import type { Session } from "../game/session";
import { BAD, BLACK, GOLD, GOOD, WHITE, markColour, teamColours } from "./colours";
import { Shape } from "./shapes";
import type { Shapes } from "./shapes";

const MELEE_RANGE = 3;
const LEAST_RADIUS_PIXELS = 1.2;
const BARS_FROM_PIXELS = 2.5; // of radius
const MOST_DETAILED = 600; // in a frame, as each takes a call into the client

export function shapeOf({ footprint, flags, splash, range }: Type): Shape {
  if (footprint > 0) return Shape.Building;
  if (!(flags & TypeFlags.ARMED)) return Shape.Unarmed;
  return range <= MELEE_RANGE ? Shape.Melee : splash > 0 ? Shape.Siege : Shape.Ranged;
}

export const radiusOf = ({ footprint, radius }: Type): number =>
  footprint > 0 ? footprint / 2 - 0.04 : radius;

/** The indexes of those in view: the dead, then buildings, then the rest with fliers last. */
function listShown({ game, camera }: Session): number[] {
  const { count, x, y, type, flags } = game.units;
  const { centre, bounds } = camera;
  const layers: number[][] = [[], [], [], []];
  for (let i = 0; i < count; i++) {
    const { footprint, radius, flags: traits } = game.types[type[i]];
    const margin = footprint + radius + 1;
    if (Math.abs(x[i] - centre.x) > bounds.width / 2 + margin) continue;
    if (Math.abs(y[i] - centre.y) > bounds.height / 2 + margin) continue;
    const living = footprint > 0 ? 1 : traits & TypeFlags.FLYING ? 3 : 2;
    layers[flags[i] & UnitFlags.DEAD ? 0 : living].push(i);
  }
  return layers[0].concat(layers[1], layers[2], layers[3]);
}

function drawBar(shapes: Shapes, [x, y, width, height]: number[], share: number, colour: number) {
  const filled = width * Math.min(Math.max(share, 0), 1);
  shapes.add(Shape.Box, x, y, width, height, BLACK, 0.7);
  shapes.add(Shape.Box, x - width + filled, y, filled, height, colour);
}

/** A bar for a site and for each var that has a modest limit, and a dot for each status. */
function drawDetails(shapes: Shapes, game: Game, id: number, [x, y, width, height]: number[]) {
  const { vars = [], effects = [], loads = [], progress = 1 } = game.client.details(id) ?? {};
  for (const { index } of loads) {
    shapes.add(Shape.Box, x, y + width + 2.5 * height, width / 2, width / 2, markColour(index));
  }
  if (progress < 1) {
    y -= 2.6 * height;
    drawBar(shapes, [x, y, width, height], progress, WHITE);
  }
  for (const { index, amount } of game.shown(vars)) {
    const { min, max } = game.vars[index];
    if (!hasBar(max)) continue;
    y -= 2.6 * height;
    drawBar(shapes, [x, y, width, height], (amount - min) / (max - min), markColour(index));
  }
  const dot = 2.2 * height;
  effects.forEach(({ index }, i) => {
    const across = x + (2 * i + 1 - effects.length) * 1.1 * dot;
    const stops = game.effects[index].flags & EffectFlags.STOPS_MOVING;
    shapes.add(stops ? Shape.Box : Shape.Disc, across, y - 2 * dot, dot, dot, markColour(index));
  });
}

export const hasBar = (max: number): boolean => max < 1e9;

export function drawUnits(shapes: Shapes, session: Session): void {
  const { game, camera, selection } = session;
  const { id, x, y, facing, type, team, flags, hp, maxHp } = game.units;
  const [colours, pixel] = [teamColours(game.teams), 1 / camera.scale];
  const looks = game.types.map(shapeOf);
  const radii = game.types.map((each) => Math.max(radiusOf(each), LEAST_RADIUS_PIXELS * pixel));
  const shown = listShown(session);

  for (const each of game.remembered) {
    const radius = radii[each.type];
    shapes.add(Shape.Building, each.x, each.y, radius, radius, colours[each.team], 0.4);
  }
  for (const i of shown) {
    const { fov, sight } = game.types[type[i]];
    if (fov <= 0 || fov >= 360 || flags[i] & (UnitFlags.DEAD | UnitFlags.COARSE)) continue;
    const cosine = Math.cos((fov * Math.PI) / 360);
    shapes.add(Shape.Cone, x[i], y[i], sight, cosine, colours[team[i]], 0.1, facing[i]);
  }
  for (const i of shown) {
    const [shape, radius] = [looks[type[i]], radii[type[i]]];
    const angle = shape === Shape.Building ? 0 : facing[i];
    if (selection.ids.has(id[i])) {
      const outer = radius + Math.min(2.5 * pixel, radius / 2);
      shapes.add(
        shape === Shape.Building ? Shape.Box : Shape.Disc,
        x[i],
        y[i],
        outer,
        outer,
        WHITE,
      );
    } else if (game.types[type[i]].flags & TypeFlags.STEERED) {
      shapes.ring({ x: x[i], y: y[i] }, radius + 3 * pixel, GOLD);
    }
    const alpha = flags[i] & UnitFlags.DEAD ? 0.22 : flags[i] & UnitFlags.SITE ? 0.5 : 1;
    if (game.types[type[i]].flags & TypeFlags.FLYING) {
      shapes.add(Shape.Disc, x[i] + radius, y[i] + 1.6 * radius, radius, radius, BLACK, alpha / 2);
    }
    shapes.add(shape, x[i], y[i], radius, radius, colours[team[i]], alpha, angle);
    for (const { index } of game.economies[type[i]].yields) {
      shapes.add(Shape.Disc, x[i], y[i], radius / 2, radius / 2, markColour(index), alpha);
    }
  }
  let detailed = 0;
  for (const i of shown) {
    const radius = radii[type[i]];
    if (flags[i] & UnitFlags.DEAD || radius < BARS_FROM_PIXELS * pixel) continue;
    const [share, height] = [hp[i] / maxHp[i], Math.max(0.06, 0.8 * pixel)];
    const bar = [x[i], y[i] - radius - 2.5 * height, radius, height];
    if (share < 1) drawBar(shapes, bar, share, share > 0.6 ? GOOD : share > 0.3 ? GOLD : BAD);
    if (flags[i] & UnitFlags.DETAILED && detailed++ < MOST_DETAILED) {
      drawDetails(shapes, game, id[i], bar);
    }
  }
}
