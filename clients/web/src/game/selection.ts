import { TypeFlags, UnitFlags } from "muster-client";
import type { Type } from "muster-client";
import { isOwn } from "./game";
import type { Game, Point } from "./game";

export interface Box {
  from: Point;
  to: Point;
}

const within = (value: number, a: number, b: number) => (value - a) * (value - b) <= 0;

export class Selection {
  ids = new Set<number>();
  /** Those that take orders. */
  own: number[] = [];
  ownTypes: Type[] = [];
  /** How many of each type there are, anybody's. */
  counts = new Map<number, number>();
  stances = new Set<number>();

  constructor(private readonly game: Game) {}

  /** Forgets those that have died or gone out of sight, and counts the rest. */
  refresh(): void {
    const { count, id, type, flags, stance } = this.game.units;
    const [before, ownTypes] = [this.ids, new Set<Type>()];
    this.ids = new Set();
    this.own = [];
    this.counts.clear();
    this.stances.clear();
    for (let i = 0; before.size > 0 && i < count; i++) {
      if (!before.has(id[i]) || flags[i] & UnitFlags.DEAD) continue;
      this.ids.add(id[i]);
      this.counts.set(type[i], (this.counts.get(type[i]) ?? 0) + 1);
      if (this.takesOrders(i)) {
        this.own.push(id[i]);
        this.stances.add(stance[i]);
        ownTypes.add(this.game.types[type[i]]);
      }
    }
    this.ownTypes = [...ownTypes];
  }

  /** The id, if exactly one is selected; else zero. */
  get single(): number {
    return this.ids.size === 1 ? [...this.ids][0] : 0;
  }

  private takesOrders(index: number): boolean {
    const { units, types } = this.game;
    return isOwn(units.flags[index]) && !(types[units.type[index]].flags & TypeFlags.UNCOMMANDABLE);
  }

  private findOwn(matches: (index: number, type: Type) => boolean): number[] {
    const { units, types } = this.game;
    const found = [];
    for (let i = 0; i < units.count; i++) {
      if (this.takesOrders(i) && matches(i, types[units.type[i]])) found.push(units.id[i]);
    }
    return found;
  }

  select(ids: number[], add = false): void {
    this.ids = new Set(add ? [...this.ids, ...ids] : ids);
    this.refresh();
  }

  toggle(id: number): void {
    if (!this.ids.delete(id)) this.ids.add(id);
    this.refresh();
  }

  /** Buildings count only if there is nothing else. */
  selectBox({ from, to }: Box, add: boolean, onlyType?: number): void {
    const { x, y, type } = this.game.units;
    const inside = (i: number) =>
      within(x[i], from.x, to.x) && within(y[i], from.y, to.y) && type[i] === (onlyType ?? type[i]);
    const movers = this.findOwn((i, { speed }) => speed > 0 && inside(i));
    this.select(movers.length > 0 ? movers : this.findOwn(inside), add);
  }

  army(): number[] {
    const { game } = this;
    return this.findOwn(
      (i, { speed, flags }) =>
        speed > 0 && (flags & TypeFlags.ARMED) !== 0 && !game.isWorker(game.units.type[i]),
    );
  }

  /** Those in their brain's first state. */
  idleWorkers(): number[] {
    const { state, type } = this.game.units;
    return this.findOwn((i) => state[i] === 0 && this.game.isWorker(type[i]));
  }

  heroes(): number[] {
    return this.findOwn((_, { flags }) => (flags & TypeFlags.STEERED) !== 0);
  }
}
