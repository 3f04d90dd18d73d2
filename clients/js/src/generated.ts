// Made from muster.h by ./dev generate. Do not edit.
import type * as enums from "./enums.js";
import { type Heap, toBytes, unlessNegative } from "./heap.js";

export interface Options {
  /** OptionFlags */
  flags: number;
  /** HOST[:PORT]; by default 127.0.0.1:7777 */
  address: string;
  match: string;
  team: string;
  name: string;
  password: string;
  token: string;
  /** Role */
  role: enums.Role;
  connectTimeoutMs: number;
  rejoinTimeoutMs: number;
}

/** @internal */
export const OPTIONS_SIZE = 44;

/** @internal */
export function putOptions(heap: Heap, given: Partial<Options>): number {
  const at = heap.struct(OPTIONS_SIZE);
  heap.view.setUint32(at + 4, given.flags ?? 0, true);
  heap.setWord(at + 8, heap.putText(given.address));
  heap.setWord(at + 12, heap.putText(given.match));
  heap.setWord(at + 16, heap.putText(given.team));
  heap.setWord(at + 20, heap.putText(given.name));
  heap.setWord(at + 24, heap.putText(given.password));
  heap.setWord(at + 28, heap.putText(given.token));
  heap.view.setUint32(at + 32, given.role ?? 0, true);
  heap.view.setUint32(at + 36, given.connectTimeoutMs ?? 0, true);
  heap.view.setUint32(at + 40, given.rejoinTimeoutMs ?? 0, true);
  return at;
}

export interface Status {
  /** State */
  state: enums.State;
  /** when rejoining or closed, a word such as "match_full"; else "" */
  reasonName: string;
  /** the same for a person */
  reasonText: string;
  bytesSent: number;
  bytesReceived: number;
  roundTripMs: number;
  /** how far the shown time is behind the newest snapshot */
  delayMs: number;
}

/** @internal */
export const STATUS_SIZE = 40;

/** @internal */
export function readStatus(heap: Heap, at: number): Status {
  return {
    state: heap.view.getUint32(at + 4, true),
    reasonName: heap.text(heap.word(at + 8)),
    reasonText: heap.text(heap.word(at + 12)),
    bytesSent: Number(heap.view.getBigUint64(at + 16, true)),
    bytesReceived: Number(heap.view.getBigUint64(at + 24, true)),
    roundTripMs: heap.view.getUint32(at + 32, true),
    delayMs: heap.view.getUint32(at + 36, true),
  };
}

export interface Match {
  /** MatchFlags */
  flags: number;
  name: string;
  /** the moment that muster_units shows */
  shownTick: number;
  /** the newest received */
  tick: number;
  tickRate: number;
  /** Phase */
  phase: enums.Phase;
  /** Role */
  role: enums.Role;
  team: number;
  seat: number;
  width: number;
  height: number;
  teamCount: number;
  typeCount: number;
  routeCount: number;
  playerCount: number;
  /** more, before it starts */
  playersNeeded: number;
  wave: number;
  waveCount: number;
  /** the tick at which it ends, or zero */
  timeLimit: number;
  /** changes whenever teams, types and routes must be read again */
  definitions: number;
  /** changes whenever a cell does */
  mapRevision: number;
  /** when it is over, one bit for each team; none in a draw */
  winners: number;
  resultTick: number;
  /** when it is over, a word such as "time_limit"; else "" */
  ending: string;
  /** the scenario's, for players; "" if none */
  description: string;
  /** how many have begun to arrive on this connection */
  snapshots: number;
  snapshotInterval: number;
  /** the latest text that the scenario showed to this client, or "" */
  said: string;
  saidTick: number;
  varCount: number;
  effectCount: number;
  abilityCount: number;
  /** the tick at which it begins; zero while that is not known */
  nextWave: number;
}

/** @internal */
export const MATCH_SIZE = 144;

/** @internal */
export function readMatch(heap: Heap, at: number): Match {
  return {
    flags: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    shownTick: heap.view.getFloat64(at + 16, true),
    tick: heap.view.getUint32(at + 24, true),
    tickRate: heap.view.getUint32(at + 28, true),
    phase: heap.view.getUint32(at + 32, true),
    role: heap.view.getUint32(at + 36, true),
    team: heap.view.getUint32(at + 40, true),
    seat: heap.view.getUint32(at + 44, true),
    width: heap.view.getUint32(at + 48, true),
    height: heap.view.getUint32(at + 52, true),
    teamCount: heap.view.getUint32(at + 56, true),
    typeCount: heap.view.getUint32(at + 60, true),
    routeCount: heap.view.getUint32(at + 64, true),
    playerCount: heap.view.getUint32(at + 68, true),
    playersNeeded: heap.view.getUint32(at + 72, true),
    wave: heap.view.getUint32(at + 76, true),
    waveCount: heap.view.getUint32(at + 80, true),
    timeLimit: heap.view.getUint32(at + 84, true),
    definitions: heap.view.getUint32(at + 88, true),
    mapRevision: heap.view.getUint32(at + 92, true),
    winners: heap.view.getUint32(at + 96, true),
    resultTick: heap.view.getUint32(at + 100, true),
    ending: heap.text(heap.word(at + 104)),
    description: heap.text(heap.word(at + 108)),
    snapshots: heap.view.getUint32(at + 112, true),
    snapshotInterval: heap.view.getUint32(at + 116, true),
    said: heap.text(heap.word(at + 120)),
    saidTick: heap.view.getUint32(at + 124, true),
    varCount: heap.view.getUint32(at + 128, true),
    effectCount: heap.view.getUint32(at + 132, true),
    abilityCount: heap.view.getUint32(at + 136, true),
    nextWave: heap.view.getUint32(at + 140, true),
  };
}

export interface Ending {
  /** the team that it names, or MUSTER_NO_TEAM */
  winner: number;
  /** a word such as "unit_dies" */
  when: string;
  /** the name of the units that it waits for, or "" */
  unit: string;
  /** for players; "" if none */
  description: string;
  /** those units, for each team; negative if it was never seen to have any */
  left: number[];
}

/** @internal */
export const ENDING_SIZE = 28;

/** @internal */
export function readEnding(heap: Heap, at: number): Ending {
  return {
    winner: heap.view.getUint32(at + 4, true),
    when: heap.text(heap.word(at + 8)),
    unit: heap.text(heap.word(at + 12)),
    description: heap.text(heap.word(at + 16)),
    left: heap.numbers(Int32Array, heap.word(at + 20), heap.word(at + 24)),
  };
}

export interface Team {
  seats: number;
  name: string;
  /** the types that it may build */
  builds: number[];
  /** one bit for itself and each ally */
  friends: number;
  gold: number | undefined;
  lives: number | undefined;
  defeated: boolean;
  /** it is nobody's enemy */
  isNeutral: boolean;
}

/** @internal */
export const TEAM_SIZE = 44;

/** @internal */
export function readTeam(heap: Heap, at: number): Team {
  return {
    seats: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    builds: heap.numbers(Uint32Array, heap.word(at + 12), heap.word(at + 16)),
    friends: heap.view.getUint32(at + 20, true),
    gold: unlessNegative(heap.view.getInt32(at + 24, true)),
    lives: unlessNegative(heap.view.getInt32(at + 28, true)),
    defeated: heap.view.getUint32(at + 32, true) !== 0,
    isNeutral: heap.view.getUint32(at + 40, true) !== 0,
  };
}

export interface Value {
  /** of the var, status or ability */
  index: number;
  amount: number;
}

/** @internal */
export const VALUE_SIZE = 8;

/** @internal */
export function readValue(heap: Heap, at: number): Value {
  return {
    index: heap.view.getUint32(at + 0, true),
    amount: heap.view.getInt32(at + 4, true),
  };
}

export interface Type {
  /** TypeFlags */
  flags: number;
  name: string;
  /** the game's own JSON; "" if none */
  user: string;
  /** the types that it can train */
  trains: number[];
  hp: number;
  radius: number;
  speed: number;
  sight: number;
  range: number;
  splash: number;
  cost: number;
  refund: number | undefined;
  /** side of the square of cells that a building covers; else zero */
  footprint: number;
  trainTime: number;
  stateCount: number;
  /** with a space between them */
  tags: string;
  abilities: number[];
  costs: Value[];
  refunds: Value[];
  /** degrees round its facing within which it notices enemies */
  fov: number;
  /** its class of movement: see muster_move_class */
  moves: number;
  /** of its first weapon */
  damage: number;
  cooldown: number;
  armor: number;
  /** for players; "" if none */
  description: string;
}

/** @internal */
export const TYPE_SIZE = 120;

/** @internal */
export function readType(heap: Heap, at: number): Type {
  return {
    flags: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    user: heap.text(heap.word(at + 12)),
    trains: heap.numbers(Uint32Array, heap.word(at + 16), heap.word(at + 20)),
    hp: heap.view.getInt32(at + 24, true),
    radius: heap.view.getFloat32(at + 28, true),
    speed: heap.view.getFloat32(at + 32, true),
    sight: heap.view.getFloat32(at + 36, true),
    range: heap.view.getFloat32(at + 40, true),
    splash: heap.view.getFloat32(at + 44, true),
    cost: heap.view.getInt32(at + 48, true),
    refund: unlessNegative(heap.view.getInt32(at + 52, true)),
    footprint: heap.view.getUint32(at + 56, true),
    trainTime: heap.view.getUint32(at + 60, true),
    stateCount: heap.view.getUint32(at + 64, true),
    tags: heap.text(heap.word(at + 68)),
    abilities: heap.numbers(Uint32Array, heap.word(at + 72), heap.word(at + 84)),
    costs: heap.list(readValue, 8, heap.word(at + 76), heap.word(at + 88)),
    refunds: heap.list(readValue, 8, heap.word(at + 80), heap.word(at + 92)),
    fov: heap.view.getFloat32(at + 96, true),
    moves: heap.view.getUint32(at + 100, true),
    damage: heap.view.getInt32(at + 104, true),
    cooldown: heap.view.getUint32(at + 108, true),
    armor: heap.view.getFloat32(at + 112, true),
    description: heap.text(heap.word(at + 116)),
  };
}

export interface Economy {
  /** for one worker; zero if it needs none */
  buildTime: number;
  /** when it is new */
  yields: Value[];
  /** with the size of a load */
  gathers: Value[];
  /** the vars that can be delivered to it */
  deposits: number[];
  /** the types that it can construct */
  builds: number[];
  provides: Value[];
  uses: Value[];
  /** the status that training it gives the team; negative for a unit */
  research: number | undefined;
}

/** @internal */
export const ECONOMY_SIZE = 60;

/** @internal */
export function readEconomy(heap: Heap, at: number): Economy {
  return {
    buildTime: heap.view.getUint32(at + 4, true),
    yields: heap.list(readValue, 8, heap.word(at + 8), heap.word(at + 32)),
    gathers: heap.list(readValue, 8, heap.word(at + 12), heap.word(at + 36)),
    deposits: heap.numbers(Uint32Array, heap.word(at + 16), heap.word(at + 40)),
    builds: heap.numbers(Uint32Array, heap.word(at + 20), heap.word(at + 44)),
    provides: heap.list(readValue, 8, heap.word(at + 24), heap.word(at + 48)),
    uses: heap.list(readValue, 8, heap.word(at + 28), heap.word(at + 52)),
    research: unlessNegative(heap.view.getInt32(at + 56, true)),
  };
}

export interface Var {
  /** VarScope */
  scope: enums.VarScope;
  name: string;
  min: number;
  max: number;
  /** its value is what types provide less what they use */
  isSupply: boolean;
}

/** @internal */
export const VAR_SIZE = 24;

/** @internal */
export function readVar(heap: Heap, at: number): Var {
  return {
    scope: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    min: heap.view.getInt32(at + 12, true),
    max: heap.view.getInt32(at + 16, true),
    isSupply: heap.view.getUint32(at + 20, true) !== 0,
  };
}

export interface Effect {
  /** EffectFlags */
  flags: number;
  name: string;
  /** the game's own JSON; "" if none */
  user: string;
  /** zero if it is permanent */
  duration: number;
  maxStacks: number;
}

/** @internal */
export const EFFECT_SIZE = 24;

/** @internal */
export function readEffect(heap: Heap, at: number): Effect {
  return {
    flags: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    user: heap.text(heap.word(at + 12)),
    duration: heap.view.getUint32(at + 16, true),
    maxStacks: heap.view.getUint32(at + 20, true),
  };
}

export interface Ability {
  /** AbilityFlags */
  flags: number;
  name: string;
  description: string;
  user: string;
  costs: Value[];
  /** negative if it has no limit */
  range: number;
  castTime: number;
  cooldown: number;
  /** the hero's button that it is meant for, from 1; zero for none */
  button: number;
  /** the `within` of its first step that has one, for drawing; else zero */
  area: number;
}

/** @internal */
export const ABILITY_SIZE = 48;

/** @internal */
export function readAbility(heap: Heap, at: number): Ability {
  return {
    flags: heap.view.getUint32(at + 4, true),
    name: heap.text(heap.word(at + 8)),
    description: heap.text(heap.word(at + 12)),
    user: heap.text(heap.word(at + 16)),
    costs: heap.list(readValue, 8, heap.word(at + 20), heap.word(at + 24)),
    range: heap.view.getFloat32(at + 28, true),
    castTime: heap.view.getUint32(at + 32, true),
    cooldown: heap.view.getUint32(at + 36, true),
    button: heap.view.getUint32(at + 40, true),
    area: heap.view.getFloat32(at + 44, true),
  };
}

export interface Route {
  /** creeps follow it, and nothing may be built on it */
  isLane: boolean;
  name: string;
  /** x, y, x, y... */
  points: number[];
  /** x, y... of spawners whose creeps find their own way to its one point */
  starts: number[];
}

/** @internal */
export const ROUTE_SIZE = 32;

/** @internal */
export function readRoute(heap: Heap, at: number): Route {
  return {
    isLane: heap.view.getUint32(at + 4, true) !== 0,
    name: heap.text(heap.word(at + 8)),
    points: heap.numbers(Float32Array, heap.word(at + 12), heap.word(at + 16) * 2),
    starts: heap.numbers(Float32Array, heap.word(at + 24), heap.word(at + 28) * 2),
  };
}

export interface Player {
  team: number;
  seat: number;
  connected: boolean;
  ready: boolean;
  name: string;
}

/** @internal */
export const PLAYER_SIZE = 24;

/** @internal */
export function readPlayer(heap: Heap, at: number): Player {
  return {
    team: heap.view.getUint32(at + 4, true),
    seat: heap.view.getUint32(at + 8, true),
    connected: heap.view.getUint32(at + 12, true) !== 0,
    ready: heap.view.getUint32(at + 16, true) !== 0,
    name: heap.text(heap.word(at + 20)),
  };
}

export interface MoveClass {
  /** over every cell */
  isFlying: boolean;
  name: string;
  /** a factor for each terrain; zero if it cannot enter */
  speeds: number[];
}

/** @internal */
export const MOVECLASS_SIZE = 20;

/** @internal */
export function readMoveClass(heap: Heap, at: number): MoveClass {
  return {
    isFlying: heap.view.getUint32(at + 4, true) !== 0,
    name: heap.text(heap.word(at + 8)),
    speeds: heap.numbers(Float32Array, heap.word(at + 12), heap.word(at + 16)),
  };
}

export interface Site {
  x: number;
  y: number;
  side: number;
  /** Refusal; zero if nothing that the client knows of forbids it */
  refusal: enums.RefusalCode;
}

/** @internal */
export const SITE_SIZE = 20;

/** @internal */
export function readSite(heap: Heap, at: number): Site {
  return {
    x: heap.view.getInt32(at + 4, true),
    y: heap.view.getInt32(at + 8, true),
    side: heap.view.getUint32(at + 12, true),
    refusal: heap.view.getUint32(at + 16, true),
  };
}

export interface Unit {
  /** never zero, and never reused within a match */
  id: number;
  x: number;
  y: number;
  /** radians from +x toward +y */
  facing: number;
  hp: number;
  /** the tick of the newest values received for it */
  asOf: number;
  type: number;
  team: number;
  /** a seat, or zero for the whole team */
  owner: number;
  /** see muster_state_name */
  state: number;
  /** Stance */
  stance: enums.Stance;
  /** UnitFlags */
  flags: number;
  maxHp: number;
}

/** @internal */
export const UNIT_SIZE = 36;

/** @internal */
export function readUnit(heap: Heap, at: number): Unit {
  return {
    id: heap.view.getUint32(at + 0, true),
    x: heap.view.getFloat32(at + 4, true),
    y: heap.view.getFloat32(at + 8, true),
    facing: heap.view.getFloat32(at + 12, true),
    hp: heap.view.getInt32(at + 16, true),
    asOf: heap.view.getUint32(at + 20, true),
    type: heap.view.getUint16(at + 24, true),
    team: heap.view.getUint8(at + 26),
    owner: heap.view.getUint8(at + 27),
    state: heap.view.getUint8(at + 28),
    stance: heap.view.getUint8(at + 29),
    flags: heap.view.getUint16(at + 30, true),
    maxHp: heap.view.getInt32(at + 32, true),
  };
}

export interface Details {
  speed: number;
  sight: number;
  range: number;
  vars: Value[];
  /** its statuses, with their stacks */
  effects: Value[];
  /** each of its abilities, with the tick at which it is ready */
  cooldowns: Value[];
  /** of a site, from 0; 1 for any other unit */
  progress: number;
  /** what a worker carries */
  loads: Value[];
  /** what a source has left */
  yields: Value[];
  /** for a team: how much of each supply is provided */
  supplies: Value[];
}

/** @internal */
export const DETAILS_SIZE = 68;

/** @internal */
export function readDetails(heap: Heap, at: number): Details {
  return {
    speed: heap.view.getFloat32(at + 4, true),
    sight: heap.view.getFloat32(at + 8, true),
    range: heap.view.getFloat32(at + 12, true),
    vars: heap.list(readValue, 8, heap.word(at + 16), heap.word(at + 28)),
    effects: heap.list(readValue, 8, heap.word(at + 20), heap.word(at + 32)),
    cooldowns: heap.list(readValue, 8, heap.word(at + 24), heap.word(at + 36)),
    progress: heap.view.getFloat32(at + 40, true),
    loads: heap.list(readValue, 8, heap.word(at + 44), heap.word(at + 56)),
    yields: heap.list(readValue, 8, heap.word(at + 48), heap.word(at + 60)),
    supplies: heap.list(readValue, 8, heap.word(at + 52), heap.word(at + 64)),
  };
}

export interface Lack {
  /** Refusal; zero if nothing is missing */
  refusal: enums.RefusalCode;
  /** of the var, type or status that is */
  index: number;
}

/** @internal */
export const LACK_SIZE = 12;

/** @internal */
export function readLack(heap: Heap, at: number): Lack {
  return {
    refusal: heap.view.getUint32(at + 4, true),
    index: heap.view.getUint32(at + 8, true),
  };
}

export interface Remembered {
  id: number;
  type: number;
  team: number;
  hp: number;
  x: number;
  y: number;
}

/** @internal */
export const REMEMBERED_SIZE = 28;

/** @internal */
export function readRemembered(heap: Heap, at: number): Remembered {
  return {
    id: heap.view.getUint32(at + 4, true),
    type: heap.view.getUint32(at + 8, true),
    team: heap.view.getUint32(at + 12, true),
    hp: heap.view.getInt32(at + 16, true),
    x: heap.view.getFloat32(at + 20, true),
    y: heap.view.getFloat32(at + 24, true),
  };
}

export interface Training {
  /** types; the first is being trained */
  queue: number[];
  /** the tick at which the first began */
  started: number;
  hasRally: boolean;
  rallyX: number;
  rallyY: number;
}

/** @internal */
export const TRAINING_SIZE = 28;

/** @internal */
export function readTraining(heap: Heap, at: number): Training {
  return {
    queue: heap.numbers(Uint32Array, heap.word(at + 8), heap.word(at + 4)),
    started: heap.view.getUint32(at + 12, true),
    hasRally: heap.view.getUint32(at + 16, true) !== 0,
    rallyX: heap.view.getFloat32(at + 20, true),
    rallyY: heap.view.getFloat32(at + 24, true),
  };
}

export interface Event {
  /** EventKind */
  kind: enums.EventKind;
  tick: number;
  unit: number;
  other: number;
  amount: number;
  team: number;
  seat: number;
  x: number;
  y: number;
  /** followed by a NUL; valid until the next muster_next_event too */
  data: Uint8Array;
  /** the ability, status, var or type that it is about */
  index: number;
}

/** @internal */
export const EVENT_SIZE = 56;

/** @internal */
export function readEvent(heap: Heap, at: number): Event {
  return {
    kind: heap.view.getUint32(at + 4, true),
    tick: heap.view.getUint32(at + 8, true),
    unit: heap.view.getUint32(at + 12, true),
    other: heap.view.getUint32(at + 16, true),
    amount: heap.view.getInt32(at + 20, true),
    team: heap.view.getUint32(at + 24, true),
    seat: heap.view.getUint32(at + 28, true),
    x: heap.view.getFloat32(at + 32, true),
    y: heap.view.getFloat32(at + 36, true),
    data: heap.bytes(heap.word(at + 40), heap.word(at + 44)).slice(),
    index: heap.view.getUint32(at + 52, true),
  };
}

export interface Order {
  /** OrderKind */
  kind: enums.OrderKind;
  units: ArrayLike<number>;
  /** after the units' other orders instead of in their place */
  queue: boolean;
  x: number;
  y: number;
  target: number;
  value: number;
  type: number;
  seat: number;
  width: number;
  height: number;
  team: string;
  against: string;
  route: string;
  /** every unit of this name instead of `units` */
  name: string;
  /** instead of `target` */
  targetName: string;
  /** the ability, var or status */
  index: number;
  distance: number;
  /** what to say; else, instead of `index`, a name: also a signal's or a damage kind's */
  text: string;
}

/** @internal */
export const ORDER_SIZE = 84;

/** @internal */
export function putOrder(heap: Heap, given: Partial<Order>): number {
  const at = heap.struct(ORDER_SIZE);
  heap.view.setUint32(at + 4, given.kind ?? 0, true);
  heap.setWord(at + 8, heap.put(Uint32Array.from(given.units ?? [])));
  heap.setWord(at + 12, given.units?.length ?? 0);
  heap.view.setUint32(at + 16, given.queue ? 1 : 0, true);
  heap.view.setFloat32(at + 20, given.x ?? 0, true);
  heap.view.setFloat32(at + 24, given.y ?? 0, true);
  heap.view.setUint32(at + 28, given.target ?? 0, true);
  heap.view.setInt32(at + 32, given.value ?? 0, true);
  heap.view.setUint32(at + 36, given.type ?? 0, true);
  heap.view.setUint32(at + 40, given.seat ?? 0, true);
  heap.view.setFloat32(at + 44, given.width ?? 0, true);
  heap.view.setFloat32(at + 48, given.height ?? 0, true);
  heap.setWord(at + 52, heap.putText(given.team));
  heap.setWord(at + 56, heap.putText(given.against));
  heap.setWord(at + 60, heap.putText(given.route));
  heap.setWord(at + 64, heap.putText(given.name));
  heap.setWord(at + 68, heap.putText(given.targetName));
  heap.view.setUint32(at + 72, given.index ?? 0, true);
  heap.view.setFloat32(at + 76, given.distance ?? 0, true);
  heap.setWord(at + 80, heap.putText(given.text));
  return at;
}

export interface Hero {
  unit: number;
  /** of the last input that the server used */
  sequence: number;
  x: number;
  y: number;
  isMobile: boolean;
}

/** @internal */
export const HERO_SIZE = 24;

/** @internal */
export function readHero(heap: Heap, at: number): Hero {
  return {
    unit: heap.view.getUint32(at + 4, true),
    sequence: heap.view.getUint32(at + 8, true),
    x: heap.view.getFloat32(at + 12, true),
    y: heap.view.getFloat32(at + 16, true),
    isMobile: heap.view.getUint32(at + 20, true) !== 0,
  };
}

export interface QueuedOrder {
  /** OrderKind */
  kind: enums.OrderKind;
  target: number;
  x: number;
  y: number;
}

/** @internal */
export const QUEUEDORDER_SIZE = 16;

/** @internal */
export function readQueuedOrder(heap: Heap, at: number): QueuedOrder {
  return {
    kind: heap.view.getUint32(at + 0, true),
    target: heap.view.getUint32(at + 4, true),
    x: heap.view.getFloat32(at + 8, true),
    y: heap.view.getFloat32(at + 12, true),
  };
}

export interface Inspection {
  unit: number;
  tick: number;
  target: number;
  /** the scenario's for it, or "" */
  name: string;
  state: string;
  /** what took it there, as a sentence */
  transition: string;
  orders: QueuedOrder[];
  /** x, y, x, y... */
  route: number[];
  /** the tick of the transition */
  since: number;
  sight: number;
  loseSight: number;
  range: number;
  reach: number;
  /** zero unless its stance is defensive */
  leash: number;
  postX: number;
  postY: number;
  /** what rules last did to it, a line each, oldest first */
  causes: string;
}

/** @internal */
export const INSPECTION_SIZE = 80;

/** @internal */
export function readInspection(heap: Heap, at: number): Inspection {
  return {
    unit: heap.view.getUint32(at + 4, true),
    tick: heap.view.getUint32(at + 8, true),
    target: heap.view.getUint32(at + 12, true),
    name: heap.text(heap.word(at + 16)),
    state: heap.text(heap.word(at + 20)),
    transition: heap.text(heap.word(at + 24)),
    orders: heap.list(readQueuedOrder, 16, heap.word(at + 28), heap.word(at + 36)),
    route: heap.numbers(Float32Array, heap.word(at + 32), heap.word(at + 40) * 2),
    since: heap.view.getUint32(at + 44, true),
    sight: heap.view.getFloat32(at + 48, true),
    loseSight: heap.view.getFloat32(at + 52, true),
    range: heap.view.getFloat32(at + 56, true),
    reach: heap.view.getFloat32(at + 60, true),
    leash: heap.view.getFloat32(at + 64, true),
    postX: heap.view.getFloat32(at + 68, true),
    postY: heap.view.getFloat32(at + 72, true),
    causes: heap.text(heap.word(at + 76)),
  };
}

export interface Local {
  isPaused: boolean;
  speed: number;
  /** from loading and from rules, a line each; "" if none */
  warnings: string;
}

/** @internal */
export const LOCAL_SIZE = 24;

/** @internal */
export function readLocal(heap: Heap, at: number): Local {
  return {
    isPaused: heap.view.getUint32(at + 4, true) !== 0,
    speed: heap.view.getFloat64(at + 8, true),
    warnings: heap.text(heap.word(at + 16)),
  };
}

export interface Save {
  /** valid until the next save, or muster_close */
  data: Uint8Array;
  /** of the whole state, as `muster sim` prints it */
  hash: bigint;
}

/** @internal */
export const SAVE_SIZE = 24;

/** @internal */
export function readSave(heap: Heap, at: number): Save {
  return {
    data: heap.bytes(heap.word(at + 8), heap.word(at + 4)).slice(),
    hash: heap.view.getBigUint64(at + 16, true),
  };
}

export interface Replay {
  /** ReplayFlags */
  flags: number;
  firstTick: number;
  lastTick: number;
  /** where it is, or where a seek will take it */
  tick: number;
  speed: number;
}

/** @internal */
export const REPLAY_SIZE = 32;

/** @internal */
export function readReplay(heap: Heap, at: number): Replay {
  return {
    flags: heap.view.getUint32(at + 4, true),
    firstTick: heap.view.getUint32(at + 8, true),
    lastTick: heap.view.getUint32(at + 12, true),
    tick: heap.view.getFloat64(at + 16, true),
    speed: heap.view.getFloat64(at + 24, true),
  };
}

/** A column for each field of Unit. Only the first `count` entries are in use. */
export interface Units {
  count: number;
  id: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  facing: Float32Array;
  hp: Int32Array;
  asOf: Uint32Array;
  type: Uint16Array;
  team: Uint8Array;
  owner: Uint8Array;
  state: Uint8Array;
  stance: Uint8Array;
  flags: Uint16Array;
  maxHp: Int32Array;
}

/** @internal */
export function makeUnits(capacity: number): Units {
  return {
    count: 0,
    id: new Uint32Array(capacity),
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    facing: new Float32Array(capacity),
    hp: new Int32Array(capacity),
    asOf: new Uint32Array(capacity),
    type: new Uint16Array(capacity),
    team: new Uint8Array(capacity),
    owner: new Uint8Array(capacity),
    state: new Uint8Array(capacity),
    stance: new Uint8Array(capacity),
    flags: new Uint16Array(capacity),
    maxHp: new Int32Array(capacity),
  };
}

/** @internal */
export function fillUnits(units: Units, view: DataView, at: number): void {
  for (let i = 0; i < units.count; i++, at += UNIT_SIZE) {
    units.id[i] = view.getUint32(at + 0, true);
    units.x[i] = view.getFloat32(at + 4, true);
    units.y[i] = view.getFloat32(at + 8, true);
    units.facing[i] = view.getFloat32(at + 12, true);
    units.hp[i] = view.getInt32(at + 16, true);
    units.asOf[i] = view.getUint32(at + 20, true);
    units.type[i] = view.getUint16(at + 24, true);
    units.team[i] = view.getUint8(at + 26);
    units.owner[i] = view.getUint8(at + 27);
    units.state[i] = view.getUint8(at + 28);
    units.stance[i] = view.getUint8(at + 29);
    units.flags[i] = view.getUint16(at + 30, true);
    units.maxHp[i] = view.getInt32(at + 32, true);
  }
}

/** @internal */
export type Functions = Record<
  | "muster_version" | "muster_connect" | "muster_close" | "muster_update" | "muster_now"
  | "muster_wait" | "muster_status" | "muster_match" | "muster_ending" | "muster_team"
  | "muster_type" | "muster_economy" | "muster_state_name" | "muster_var" | "muster_effect"
  | "muster_ability" | "muster_route" | "muster_player" | "muster_set_ready" | "muster_restart"
  | "muster_cells" | "muster_terrain" | "muster_terrain_name" | "muster_move_class"
  | "muster_obstacle_name" | "muster_fog" | "muster_can_build" | "muster_set_view" | "muster_units"
  | "muster_unit" | "muster_details" | "muster_team_details" | "muster_can_cast"
  | "muster_can_afford" | "muster_lack" | "muster_work_order" | "muster_remembered"
  | "muster_training" | "muster_next_event" | "muster_event_name" | "muster_order" | "muster_steer"
  | "muster_input" | "muster_hero" | "muster_send" | "muster_inspect" | "muster_inspection"
  | "muster_local_demo" | "muster_local_add_file" | "muster_local" | "muster_local_pause"
  | "muster_local_set_speed" | "muster_local_step" | "muster_local_save" | "muster_replay_open"
  | "muster_replay" | "muster_replay_pause" | "muster_replay_set_speed" | "muster_replay_seek",
  (...numbers: number[]) => number
>;

/** The library's functions that need no more than their arguments converted. */
export abstract class Calls {
  /** @internal */
  protected abstract readonly c: Functions;
  /** @internal */
  protected abstract readonly heap: Heap;
  /** @internal */
  protected abstract get handle(): number;

  version(): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_version());
  }

  status(): Status {
    const heap = this.heap.reset();
    const out = heap.struct(STATUS_SIZE);
    this.c.muster_status(this.handle, out);
    return readStatus(heap, out);
  }

  match(): Match | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(MATCH_SIZE);
    return this.c.muster_match(this.handle, out) ? readMatch(heap, out) : undefined;
  }

  ending(index: number): Ending | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(ENDING_SIZE);
    return this.c.muster_ending(this.handle, index, out) ? readEnding(heap, out) : undefined;
  }

  team(index: number): Team | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(TEAM_SIZE);
    return this.c.muster_team(this.handle, index, out) ? readTeam(heap, out) : undefined;
  }

  type(index: number): Type | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(TYPE_SIZE);
    return this.c.muster_type(this.handle, index, out) ? readType(heap, out) : undefined;
  }

  economy(type: number): Economy | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(ECONOMY_SIZE);
    return this.c.muster_economy(this.handle, type, out) ? readEconomy(heap, out) : undefined;
  }

  stateName(type: number, state: number): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_state_name(this.handle, type, state));
  }

  var(index: number): Var | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(VAR_SIZE);
    return this.c.muster_var(this.handle, index, out) ? readVar(heap, out) : undefined;
  }

  effect(index: number): Effect | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(EFFECT_SIZE);
    return this.c.muster_effect(this.handle, index, out) ? readEffect(heap, out) : undefined;
  }

  ability(index: number): Ability | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(ABILITY_SIZE);
    return this.c.muster_ability(this.handle, index, out) ? readAbility(heap, out) : undefined;
  }

  route(index: number): Route | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(ROUTE_SIZE);
    return this.c.muster_route(this.handle, index, out) ? readRoute(heap, out) : undefined;
  }

  player(index: number): Player | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(PLAYER_SIZE);
    return this.c.muster_player(this.handle, index, out) ? readPlayer(heap, out) : undefined;
  }

  setReady(ready: boolean): void {
    this.c.muster_set_ready(this.handle, ready ? 1 : 0);
  }

  restart(): boolean {
    return this.c.muster_restart(this.handle) !== 0;
  }

  terrainName(terrain: number): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_terrain_name(this.handle, terrain));
  }

  moveClass(index: number): MoveClass | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(MOVECLASS_SIZE);
    return this.c.muster_move_class(this.handle, index, out) ? readMoveClass(heap, out) : undefined;
  }

  obstacleName(obstacleType: number): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_obstacle_name(this.handle, obstacleType));
  }

  setView(x: number, y: number, width: number, height: number): void {
    this.c.muster_set_view(this.handle, x, y, width, height);
  }

  details(id: number): Details | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(DETAILS_SIZE);
    return this.c.muster_details(this.handle, id, out) ? readDetails(heap, out) : undefined;
  }

  teamDetails(team: number, seat: number): Details | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(DETAILS_SIZE);
    return this.c.muster_team_details(this.handle, team, seat, out) ? readDetails(heap, out) : undefined;
  }

  canCast(id: number, ability: number): boolean {
    return this.c.muster_can_cast(this.handle, id, ability) !== 0;
  }

  canAfford(type: number): boolean {
    return this.c.muster_can_afford(this.handle, type) !== 0;
  }

  lack(type: number): Lack | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(LACK_SIZE);
    return this.c.muster_lack(this.handle, type, out) ? readLack(heap, out) : undefined;
  }

  workOrder(worker: number, target: number, x: number, y: number): number {
    return this.c.muster_work_order(this.handle, worker, target, x, y) >>> 0;
  }

  remembered(index: number): Remembered | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(REMEMBERED_SIZE);
    return this.c.muster_remembered(this.handle, index, out) ? readRemembered(heap, out) : undefined;
  }

  training(id: number): Training | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(TRAINING_SIZE);
    return this.c.muster_training(this.handle, id, out) ? readTraining(heap, out) : undefined;
  }

  nextEvent(): Event | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(EVENT_SIZE);
    return this.c.muster_next_event(this.handle, out) ? readEvent(heap, out) : undefined;
  }

  eventName(kind: number): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_event_name(kind));
  }

  order(order: Partial<Order>): number {
    const heap = this.heap.reset();
    return this.c.muster_order(this.handle, putOrder(heap, order)) >>> 0;
  }

  steer(id: number, x: number, y: number, attack: boolean): void {
    this.c.muster_steer(this.handle, id, x, y, attack ? 1 : 0);
  }

  input(id: number, x: number, y: number, attack: boolean): number {
    return this.c.muster_input(this.handle, id, x, y, attack ? 1 : 0) >>> 0;
  }

  hero(): Hero | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(HERO_SIZE);
    return this.c.muster_hero(this.handle, out) ? readHero(heap, out) : undefined;
  }

  send(team: number, seat: number, topic: number, data: string | Uint8Array): number {
    const heap = this.heap.reset();
    const dataBytes = toBytes(data);
    return this.c.muster_send(this.handle, team, seat, topic, heap.put(dataBytes), dataBytes.length) >>> 0;
  }

  inspect(id: number): void {
    this.c.muster_inspect(this.handle, id);
  }

  inspection(): Inspection | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(INSPECTION_SIZE);
    return this.c.muster_inspection(this.handle, out) ? readInspection(heap, out) : undefined;
  }

  localDemo(index: number): string {
    const heap = this.heap.reset();
    return heap.text(this.c.muster_local_demo(index));
  }

  localAddFile(name: string, data: string | Uint8Array): boolean {
    const heap = this.heap.reset();
    const dataBytes = toBytes(data);
    return this.c.muster_local_add_file(this.handle, heap.putText(name), heap.put(dataBytes), dataBytes.length) !== 0;
  }

  local(): Local | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(LOCAL_SIZE);
    return this.c.muster_local(this.handle, out) ? readLocal(heap, out) : undefined;
  }

  localPause(paused: boolean): void {
    this.c.muster_local_pause(this.handle, paused ? 1 : 0);
  }

  localSetSpeed(speed: number): void {
    this.c.muster_local_set_speed(this.handle, speed);
  }

  localStep(ticks: number): boolean {
    return this.c.muster_local_step(this.handle, ticks) !== 0;
  }

  localSave(): Save | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(SAVE_SIZE);
    return this.c.muster_local_save(this.handle, out) ? readSave(heap, out) : undefined;
  }

  replay(): Replay | undefined {
    const heap = this.heap.reset();
    const out = heap.struct(REPLAY_SIZE);
    return this.c.muster_replay(this.handle, out) ? readReplay(heap, out) : undefined;
  }

  replayPause(paused: boolean): void {
    this.c.muster_replay_pause(this.handle, paused ? 1 : 0);
  }

  replaySetSpeed(speed: number): void {
    this.c.muster_replay_set_speed(this.handle, speed);
  }

  replaySeek(tick: number): void {
    this.c.muster_replay_seek(this.handle, tick);
  }
}
