import { State, UnitFlags } from "muster-client";
import type { Ability, Client, Economy, Effect, Event, Match, Remembered } from "muster-client";
import type { Route, Status, Team, Type, Unit, Units, Value, Var } from "muster-client";

export interface Point {
  x: number;
  y: number;
}

function readAll<Item>(read: (index: number) => Item | undefined): Item[] {
  const items: Item[] = [];
  for (let item = read(0); item; item = read(items.length)) items.push(item);
  return items;
}

export const hasTeam = (teams: number, team: number): boolean =>
  team < 32 && ((teams >>> team) & 1) === 1;

export const isOwn = (flags: number): boolean =>
  (flags & (UnitFlags.MINE | UnitFlags.DEAD)) === UnitFlags.MINE.valueOf();

/** What the client knows in this frame, with the definitions kept for look-up. */
export class Game {
  status: Status;
  match: Match | undefined;
  units: Units;
  /** Enemy buildings under fog. */
  remembered: Remembered[] = [];
  events: Event[] = [];
  teams: Team[] = [];
  types: Type[] = [];
  /** By type. */
  economies: Economy[] = [];
  vars: Var[] = [];
  effects: Effect[] = [];
  abilities: Ability[] = [];
  routes: Route[] = [];

  constructor(readonly client: Client) {
    this.status = client.status();
    this.units = client.units();
    this.readDefinitions(); // an offline match has its units before the first update
  }

  update(): void {
    const { client } = this;
    const known = this.match?.definitions;
    client.update();
    this.status = client.status();
    this.match = client.match();
    if (this.match?.definitions !== known) this.readDefinitions();
    this.events = client.events();
    this.remembered = readAll((i) => client.remembered(i));
    this.units = client.units();
  }

  private readDefinitions(): void {
    const { client } = this;
    this.teams = readAll((i) => client.team(i));
    this.types = readAll((i) => client.type(i));
    this.economies = readAll((i) => client.economy(i));
    this.vars = readAll((i) => client.var(i));
    this.effects = readAll((i) => client.effect(i));
    this.abilities = readAll((i) => client.ability(i));
    this.routes = readAll((i) => client.route(i));
  }

  get isJoined(): boolean {
    return this.status.state === State.JOINED;
  }

  get ownTeam(): Team | undefined {
    return this.match && this.teams[this.match.team];
  }

  players() {
    return readAll((i) => this.client.player(i));
  }

  endings() {
    return readAll((i) => this.client.ending(i));
  }

  /** Leaves out the scenario's own bookkeeping: the vars whose names begin with an underscore. */
  shown(vars: Value[]): Value[] {
    return vars.filter(({ index }) => !this.vars[index].name.startsWith("_"));
  }

  isEnemy({ team }: { team: number }): boolean {
    return !hasTeam(this.ownTeam?.friends ?? 0, team) && !this.teams[team]?.isNeutral;
  }

  isWorker(type: number): boolean {
    const { gathers, builds } = this.economies[type];
    return gathers.length + builds.length > 0;
  }

  cellAt({ x, y }: Point): number | undefined {
    const { width = 0, height = 0 } = this.match ?? {};
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    return this.client.cells()?.[Math.floor(y) * width + Math.floor(x)];
  }

  /** The living unit whose edge is nearest, if that is within `slack` cells. */
  unitAt(point: Point, slack: number): Unit | undefined {
    const { count, id, x, y, type, flags } = this.units;
    let nearest = 0;
    for (let i = 0; i < count; i++) {
      const { radius, footprint } = this.types[type[i]];
      const gap = Math.hypot(x[i] - point.x, y[i] - point.y) - Math.max(radius, footprint / 2);
      if (gap < slack && !(flags[i] & UnitFlags.DEAD)) [nearest, slack] = [id[i], gap];
    }
    return this.client.unit(nearest);
  }

  rememberedAt(point: Point): Remembered | undefined {
    return this.remembered.find(({ x, y, type }) => {
      const half = this.types[type].footprint / 2;
      return Math.abs(x - point.x) <= half && Math.abs(y - point.y) <= half;
    });
  }

  /** Such as "80 gold, 20 wood". */
  describe(amounts: Value[]): string {
    return this.shown(amounts)
      .map(({ index, amount }) => `${amount} ${this.vars[index].name}`)
      .join(", ");
  }

  seconds(ticks: number): number {
    return ticks / (this.match?.tickRate ?? 1);
  }
}
