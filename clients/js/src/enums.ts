// Made from muster.h by ./dev generate. Do not edit.

export enum Limits {
  NO_TEAM = 255,
  MAX_ORDER_UNITS = 100000,
  MAX_MESSAGE = 1024,
}

export enum Role {
  PLAYER = 0,
  SPECTATOR = 1,
  DIRECTOR = 2,
}

export enum OptionFlags {
  /** not ready until muster_set_ready says so */
  MANUAL_READY = 1,
  NO_REJOIN = 2,
  /** for bots: values as last received, and one tick for each muster_update */
  RAW = 4,
}

export enum State {
  CONNECTING = 0,
  /** and the definitions are here; the map and the units follow */
  JOINED = 1,
  /** the last known world can still be read */
  REJOINING = 2,
  CLOSED = 3,
}

export enum Phase {
  WAITING = 0,
  RUNNING = 1,
  PAUSED = 2,
  OVER = 3,
}

export enum MatchFlags {
  /** this client sees only what its team does */
  FOG = 1,
  /** muster_inspect works */
  DEBUG = 2,
  /** the whole map is here */
  LOADED = 4,
  /** muster_restart works */
  RESTARTABLE = 8,
}

export enum TypeFlags {
  /** a hero */
  STEERED = 1,
  ARMED = 2,
  UNTARGETABLE = 4,
  UNCOMMANDABLE = 8,
  FLYING = 16,
}

export enum VarScope {
  OF_MATCH = 0,
  OF_TEAM = 1,
  OF_SEAT = 2,
  OF_UNIT = 3,
}

export enum VarIndex {
  GOLD = 0,
  LIVES = 1,
}

export enum EffectFlags {
  STOPS_MOVING = 1,
  STOPS_ATTACKING = 2,
  STOPS_CASTING = 4,
  HIDES = 8,
}

export enum AbilityFlags {
  AT_POINT = 1,
  AT_UNIT = 2,
  AUTO = 4,
  /** its unit must be one */
  ON_ENEMIES = 8,
  ON_ALLIES = 16,
}

export enum Cell {
  FLOOR = 0,
  WALL = 1,
  VOID = 2,
  OBSTACLE = 3,
  BUILDING = 4,
}

export enum Fog {
  UNEXPLORED = 0,
  EXPLORED = 1,
  IN_SIGHT = 2,
}

export enum UnitFlags {
  DEAD = 1,
  /** this client may give it orders */
  MINE = 2,
  COARSE = 4,
  PREDICTED = 8,
  /** muster_details has something to say of it */
  DETAILED = 16,
  /** it is under construction */
  SITE = 32,
}

export enum Stance {
  AGGRESSIVE = 0,
  DEFENSIVE = 1,
  HOLD_GROUND = 2,
  HOLD_FIRE = 3,
}

export enum EventKind {
  SPAWN = 0,
  /** unit attacks other; amount: ticks of wind-up */
  SWING = 1,
  /** unit fires at other; amount: ticks in flight */
  SHOT = 2,
  /** unit's swing was cut short */
  CANCEL = 3,
  MISS = 4,
  /** other hit unit for amount, after armour and with any overkill */
  HIT = 5,
  /** unit gained amount from other */
  HEAL = 6,
  /** unit was killed by other */
  DEATH = 7,
  GOAL = 8,
  REMOVE = 9,
  /** the cell at x, y became amount, with the terrain `index` */
  CELL = 10,
  /** team now has amount */
  GOLD = 11,
  /** team now has amount */
  LIVES = 12,
  /** wave number amount began */
  WAVE = 13,
  /** see muster_match */
  RESULT = 14,
  /** other: the tag of the order; amount: MusterRefusal; data: why, as text */
  REFUSED = 15,
  /** team is out */
  DEFEAT = 16,
  /** unit's ability `index` landed, on other if it takes a unit */
  CAST = 17,
  /** unit, or else team, now has amount stacks of status `index` */
  APPLY = 18,
  CLEAR = 19,
  /** for directors: var `index` of unit, or of team and seat, is now amount */
  VAR = 20,
  /** unit became type `index` */
  MORPH = 21,
  CONVERT = 22,
  TELEPORT = 23,
  /** for directors */
  SIGNAL = 24,
  /** data: text for the player */
  SAY = 25,
  /** unit took amount of var `index` from other, or from an obstacle */
  GATHER = 27,
  /** unit brought amount of var `index` to other */
  DELIVER = 28,
  /** unit, a site, is complete; or it has done the research `index` */
  FINISH = 29,
  /** from team and seat, or a director; amount: its topic; data */
  MESSAGE = 255,
}

export enum OrderKind {
  /** units, x, y */
  MOVE = 0,
  /** units, x, y */
  ATTACK_MOVE = 1,
  /** units, x, y */
  PATROL = 2,
  /** units, target */
  ATTACK = 3,
  /** units, x, y */
  ATTACK_CELL = 4,
  /** units, target */
  FOLLOW = 5,
  /** units */
  HOLD = 6,
  /** units */
  STOP = 7,
  /** units, value: MusterStance */
  STANCE = 8,
  /** units, x, y: a direction, value: attack; players use muster_steer */
  STEER = 9,
  /** type, x, y, units: any builders; from a director, team and seat too */
  BUILD = 10,
  /** units */
  SELL = 11,
  /** units, type, value: how many */
  TRAIN = 12,
  /** units, x, y */
  RALLY = 13,
  /** units: each gives up the last in its training queue, or is a site to drop */
  CANCEL = 14,
  /** team, seat, type, x, y, width, height, value: count, name, route, against */
  SPAWN = 15,
  /** units, value */
  DAMAGE = 16,
  /** units, value */
  HEAL = 17,
  /** team, value: the change */
  GOLD = 18,
  /** x, y, width, height, value: the cell */
  SET_CELL = 19,
  /** team: the winner, or none for a draw */
  END = 20,
  /** for players too: units, index, and x, y or target */
  CAST = 22,
  /** index, value; units, or team and seat */
  ADD = 23,
  SET = 24,
  /** index, value: stacks; units or team */
  APPLY = 25,
  CLEAR = 26,
  /** units, type */
  MORPH = 27,
  /** units */
  REMOVE = 28,
  /** units, x, y */
  TELEPORT = 29,
  /** units, x, y: from where, distance */
  PUSH = 30,
  /** units, team */
  CONVERT = 31,
  /** units, text: its name, x, y */
  SIGNAL = 32,
  WAVE = 33,
  /** text; team and seat, or neither */
  SAY = 34,
  /** units, and target or x, y */
  GATHER = 36,
  /** likewise; also to work on a site */
  REPAIR = 37,
}

export enum RefusalCode {
  ACCEPTED = 0,
  INVALID = 1,
  FORBIDDEN = 2,
  NO_UNITS = 3,
  NO_TARGET = 4,
  UNABLE = 5,
  QUEUE_FULL = 6,
  NO_GOLD = 7,
  BLOCKED = 8,
  ON_ROUTE = 9,
  SEALS_WAY = 10,
  UNIT_LIMIT = 11,
  MATCH_OVER = 12,
  UNSEEN = 13,
  JUGGLING = 14,
  /** the ability's cooldown has not ended */
  NOT_READY = 15,
  /** of a var other than gold */
  CANNOT_PAY = 16,
  NO_SUPPLY = 17,
  /** a finished unit of some type is required */
  NEEDS_TYPE = 18,
  NEEDS_STATUS = 19,
  /** or it is in a queue */
  RESEARCHED = 20,
  NEEDS_BUILDER = 21,
  MALFORMED = 48,
  TOO_FAST = 49,
  TOO_LARGE = 50,
  NOT_STARTED = 51,
  NO_SUCH_NAME = 52,
  NO_LISTENER = 53,
}

export enum ReplayFlags {
  PAUSED = 1,
  AT_END = 2,
  /** the file is cut short or damaged after last_tick */
  CUT = 4,
}
