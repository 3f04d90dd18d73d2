import { EventKind } from "muster-client";
import type { Event } from "muster-client";
import type { Game, Point } from "../game/game";
import { GOLD, GOOD, PURPLE, WHITE } from "./colours";
import { Shape } from "./shapes";
import type { Shapes } from "./shapes";

interface Flash {
  kind: EventKind;
  from: Point;
  to: Point;
  start: number; // ticks, so that a paused match holds still
  end: number;
}

const MOST = 1500;
const RINGS = new Map([
  [EventKind.HIT, { colour: WHITE, radius: 0.55, seconds: 0.15 }],
  [EventKind.HEAL, { colour: GOOD, radius: 0.8, seconds: 0.4 }],
  [EventKind.CAST, { colour: PURPLE, radius: 1.8, seconds: 0.4 }],
]);

/** Shots in flight, and rings where something has just happened. */
export class Effects {
  private flashes: Flash[] = [];

  private add(game: Game, { kind, x, y, tick, amount, other }: Event): void {
    const from = { x, y };
    const to = kind === EventKind.SHOT ? game.client.unit(other) : from;
    const seconds = kind === EventKind.SHOT ? game.seconds(amount) : RINGS.get(kind)?.seconds;
    if (x < 0 || !to || seconds === undefined) return;
    const end = tick + Math.max(seconds, 0.1) / game.seconds(1);
    this.flashes.push({ kind, from, to, start: tick, end });
  }

  draw(shapes: Shapes, game: Game, now: number): void {
    for (const event of game.events) if (this.flashes.length < MOST) this.add(game, event);
    this.flashes = this.flashes.filter(({ start, end }) => start < now + 2 && now < end);
    for (const { kind, from, to, start, end } of this.flashes) {
      const share = Math.max((now - start) / (end - start), 0);
      const [dx, dy, ring] = [to.x - from.x, to.y - from.y, RINGS.get(kind)];
      const [x, y] = [from.x + dx * share, from.y + dy * share];
      if (ring) shapes.ring(from, ring.radius * (0.5 + share / 2), ring.colour, 0.8 * (1 - share));
      else shapes.add(Shape.Box, x, y, 0.25, 0.05, GOLD, 1, Math.atan2(dy, dx));
    }
  }
}
