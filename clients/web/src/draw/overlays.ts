/** What is drawn for the player rather than for the match. */
import { OrderKind } from "muster-client";
import type { Session } from "../game/session";
import { BAD, CALM, GOLD, GOOD, PURPLE, WHITE } from "./colours";
import { Shape } from "./shapes";
import type { Shapes } from "./shapes";

const MARKER_MS = 500;

export function drawLanes(shapes: Shapes, { game }: Session): void {
  for (const { isLane, points } of game.routes) if (isLane) shapes.path(points, 0.25, GOLD, 0.18);
}

function drawInspection(shapes: Shapes, session: Session): void {
  const { client } = session.game;
  const [report, width] = [session.inspection(), 1.5 / session.camera.scale];
  const unit = report && client.unit(report.unit);
  if (!unit) return;
  shapes.ring(unit, report.sight, CALM, 0.8);
  shapes.ring(unit, report.loseSight, CALM, 0.25);
  shapes.ring(unit, report.range, GOLD, 0.8);
  shapes.ring({ x: report.postX, y: report.postY }, report.leash, PURPLE, 0.8);
  shapes.path([unit.x, unit.y, ...report.route], width, GOOD);
  const target = client.unit(report.target);
  if (target) shapes.line(unit, target, width, BAD);
}

function drawRally(shapes: Shapes, { game, selection, camera }: Session): void {
  const [unit, training] = [
    game.client.unit(selection.single),
    game.client.training(selection.single),
  ];
  if (!unit || !training?.hasRally) return;
  const rally = { x: training.rallyX, y: training.rallyY };
  shapes.line(unit, rally, 1 / camera.scale, GOLD, 0.6);
  shapes.ring(rally, 0.4, GOLD);
}

function drawAim(shapes: Shapes, { game, orders: { aim }, pointer }: Session): void {
  if (aim?.kind === OrderKind.BUILD && aim.type !== undefined && pointer) {
    const { x, y, side, refusal } = game.client.canBuild(aim.type, pointer.x, pointer.y);
    const centre = { x: x + side / 2, y: y + side / 2 };
    shapes.add(Shape.Box, centre.x, centre.y, side / 2, side / 2, refusal ? BAD : GOOD, 0.55);
    shapes.ring(centre, game.types[aim.type].range, WHITE, 0.4);
  }
  const caster = aim?.kind === OrderKind.CAST && game.client.unit(aim.units?.[0] ?? 0);
  if (caster) shapes.ring(caster, game.abilities[aim.index ?? 0].range, PURPLE, 0.7);
}

export function drawOverlays(shapes: Shapes, session: Session): void {
  const { dragged, orders, camera } = session;
  drawInspection(shapes, session);
  drawRally(shapes, session);
  drawAim(shapes, session);
  if (orders.marker) {
    const left = 1 - (performance.now() - orders.marker.at) / MARKER_MS;
    shapes.ring(orders.marker, (18 * left) / camera.scale, orders.marker.hostile ? BAD : GOOD);
  }
  if (dragged) {
    const { from: a, to: b } = dragged;
    shapes.path([a.x, a.y, b.x, a.y, b.x, b.y, a.x, b.y, a.x, a.y], 1.5 / camera.scale, WHITE, 0.8);
  }
}
