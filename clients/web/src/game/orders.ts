import { Cell, Limits, OrderKind, TypeFlags } from "muster-client";
import type { Order, Unit } from "muster-client";
import type { Game, Point } from "./game";
import type { Selection } from "./selection";

/** An order that waits for a click on the map. */
export type Aim = Partial<Order> & { kind: OrderKind; label: string; needsUnit?: boolean };

const MOST_TO_AIM = 12; // a larger army is not meant to chase the one soldier who was clicked

export class Orders {
  aim: Aim | undefined;
  /** Where the latest went, for drawing. */
  marker: (Point & { hostile: boolean; at: number }) | undefined;

  constructor(
    private readonly game: Game,
    private readonly selection: Selection,
  ) {}

  /** To the selection, unless it names its units. */
  send(order: Partial<Order>): void {
    const units = Array.from(order.units ?? this.selection.own);
    let sent = 0;
    do {
      this.game.client.order({ ...order, units: units.slice(sent, sent + Limits.MAX_ORDER_UNITS) });
      sent += Limits.MAX_ORDER_UNITS;
    } while (sent < units.length);
  }

  private attackOr(otherwise: OrderKind, place: Point, unit?: Unit): OrderKind {
    if (!this.selection.ownTypes.some(({ flags }) => flags & TypeFlags.ARMED)) return otherwise;
    const aimed = unit ?? this.game.rememberedAt(place);
    if (aimed && this.game.isEnemy(aimed)) return OrderKind.ATTACK;
    const kind: Cell = (this.game.cellAt(place) ?? 0) & 7;
    return kind === Cell.OBSTACLE ? OrderKind.ATTACK_CELL : otherwise;
  }

  /** The order for the first selected worker that has anything to do there. */
  private workAt(place: Point, unit?: Unit): Aim | undefined {
    const aimed = unit ?? this.game.rememberedAt(place);
    for (const target of aimed && !this.game.isEnemy(aimed) ? [0, aimed.id] : [0]) {
      for (const id of this.selection.own) {
        const kind: OrderKind = this.game.client.workOrder(id, target, place.x, place.y);
        if (kind !== OrderKind.MOVE) return { kind, target, label: "" };
      }
    }
    return undefined;
  }

  /** What a right click does. */
  giveDefault(place: Point, unit: Unit | undefined, queue: boolean): void {
    const types = this.selection.ownTypes;
    if (types.length === 0) return;
    const rallies = types.every(({ speed }) => speed === 0) && types.some((t) => t.trains.length);
    const kind = rallies ? OrderKind.RALLY : this.attackOr(OrderKind.MOVE, place, unit);
    this.give(this.workAt(place, unit) ?? { kind, label: "" }, place, unit, queue);
  }

  /** Returns no if it needs a unit and there is none. */
  give(aim: Aim, place: Point, unit: Unit | undefined, queue: boolean): boolean {
    const { label, needsUnit, ...order } = aim;
    const { match } = this.game;
    if (!match || (needsUnit && !unit)) return false;
    if (order.kind === OrderKind.ATTACK_MOVE && this.selection.own.length <= MOST_TO_AIM) {
      order.kind = this.attackOr(order.kind, place, unit);
    }
    const x = Math.min(Math.max(place.x, 0.5), match.width - 0.5);
    const y = Math.min(Math.max(place.y, 0.5), match.height - 0.5);
    const aimed = unit ?? this.game.rememberedAt(place);
    const target = needsUnit || order.kind === OrderKind.ATTACK ? aimed?.id : order.target;
    this.send({ ...order, x, y, target, queue: queue && order.kind !== OrderKind.RALLY });
    const hostile = [OrderKind.ATTACK, OrderKind.ATTACK_MOVE, OrderKind.ATTACK_CELL].includes(
      order.kind,
    );
    this.marker = { x, y, hostile, at: performance.now() };
    return true;
  }
}
