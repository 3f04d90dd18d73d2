import { OrderKind } from "muster-client";
import type { QueuedOrder } from "muster-client";
import type { Game } from "../game/game";
import type { Session } from "../game/session";

function nameOf(game: Game, id: number): string {
  const unit = game.client.unit(id);
  return `${unit ? game.types[unit.type].name : "unit"} ${id}`;
}

function describeOrder(game: Game, { kind, target, x, y }: QueuedOrder): string {
  const name = Object.entries(OrderKind).find(([, value]) => value === kind)?.[0] ?? "order";
  const object = target ? nameOf(game, target) : `${x.toFixed(1)}, ${y.toFixed(1)}`;
  return `${name.toLowerCase().replace("_", " ")} ${object}`;
}

/** Why the selected unit does what it does. Only offline, or on a server with --debug. */
export function Inspector({ session }: { session: Session }) {
  const { game } = session;
  const report = session.inspection();
  if (!report) return null;
  const rows = [
    ["State", `${report.state}, for ${game.seconds(report.tick - report.since).toFixed(1)} s`],
    ["Because", report.transition],
    ["Target", report.target ? nameOf(game, report.target) : ""],
    ["Orders", report.orders.map((order) => describeOrder(game, order)).join("\n")],
    ["Rules", report.causes.trim()],
  ];
  return (
    <section class="inspector" aria-label="Inspector">
      <h2>
        {report.name} <small>{nameOf(game, report.unit)}</small>
      </h2>
      <dl>{rows.map(([term, text]) => text && [<dt>{term}</dt>, <dd>{text}</dd>])}</dl>
    </section>
  );
}
