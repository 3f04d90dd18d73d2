/** The buttons, made from the definitions of what is selected. */
import { AbilityFlags, OrderKind, Phase, RefusalCode, TypeFlags, UnitFlags } from "muster-client";
import type { Order } from "muster-client";
import type { Aim } from "./orders";
import type { Session } from "./session";

export interface Command {
  label: string;
  key?: string; // as KeyboardEvent.key has it, in upper case
  note?: string; // its cost, or the time until it is ready
  description?: string;
  dimmed?: boolean;
  lit?: boolean;
  press(how: { shift: boolean; byKey: boolean }): void;
}

const CHOICE_KEYS = "QERTYUIO";
const MOST_ASKED = 64; // of the selected units, whether they can cast
const STANCES = ["Aggressive", "Defensive", "Hold ground", "Hold fire"];

const distinct = (lists: number[][]) => [...new Set(lists.flat())];

const ownEconomies = ({ game, selection }: Session) =>
  selection.ownTypes.map((type) => game.economies[game.types.indexOf(type)]);

function aimed({ orders }: Session, aim: Aim, key?: string): Command {
  const lit = orders.aim?.label === aim.label && orders.aim.kind === aim.kind;
  return { label: aim.label, key, lit, press: () => (orders.aim = lit ? undefined : aim) };
}

function immediate({ orders }: Session, label: string, order: Partial<Order>, key?: string) {
  const press: Command["press"] = ({ shift }) => {
    orders.aim = undefined;
    orders.send({ ...order, queue: shift });
  };
  return { label, key, press };
}

function ability(session: Session, index: number, units: number[]): Command {
  const { game, hero, orders } = session;
  const { name, flags, costs, description, button } = game.abilities[index];
  const order = { kind: OrderKind.CAST, index, units };
  const steered = units[0] === hero.id;
  const aim = { ...order, label: name, needsUnit: !steered && !!(flags & AbilityFlags.AT_UNIT) };
  const targeted = flags & (AbilityFlags.AT_POINT | AbilityFlags.AT_UNIT);
  const command = targeted ? aimed(session, aim) : immediate(session, name, order);

  const asked = units.slice(0, MOST_ASKED);
  const cooldowns = asked.flatMap((id) => game.client.details(id)?.cooldowns ?? []);
  const ready = Math.min(...cooldowns.filter((c) => c.index === index).map((c) => c.amount));
  const wait = game.seconds(ready - (game.match?.tick ?? 0));
  return {
    ...command,
    description,
    key: steered && button ? String(button) : undefined,
    note: wait > 0 && wait < Infinity ? `${Math.ceil(wait)} s` : game.describe(costs),
    dimmed: !asked.some((id) => game.client.canCast(id, index)),
    press(how) {
      const { pointer } = session;
      if (targeted && steered && how.byKey && pointer) orders.give(aim, pointer, undefined, false);
      else command.press(how);
    },
  };
}

function abilities(session: Session): Command[] {
  const { game, selection, hero } = session;
  const heroUnit = game.client.unit(hero.id);
  const indexes = distinct(selection.ownTypes.map((type) => type.abilities));
  const heroes = heroUnit && !selection.ids.has(hero.id) ? game.types[heroUnit.type].abilities : [];
  return [
    ...heroes.map((index) => ability(session, index, [hero.id])),
    ...indexes.map((index) => ability(session, index, selection.own)),
  ];
}

function lackText({ game }: Session, type: number): string | undefined {
  const lack = game.client.lack(type);
  if (!lack) return undefined;
  const { refusal, index } = lack;
  if (refusal === RefusalCode.NEEDS_TYPE) return `Requires a finished ${game.types[index].name}`;
  if (refusal === RefusalCode.NEEDS_STATUS) return `Requires ${game.effects[index].name}`;
  if (refusal === RefusalCode.RESEARCHED) return "Done or under way";
  return `Not enough ${game.vars[index].name}`;
}

function priced(session: Session, type: number, command: Command): Command {
  const { game } = session;
  const { costs, description } = game.types[type];
  const lack = lackText(session, type);
  return {
    ...command,
    note: game.describe([...costs, ...game.economies[type].uses]),
    description: lack ? `${lack}. ${description}` : description,
    dimmed: lack !== undefined,
  };
}

function train(session: Session, type: number): Command {
  const press: Command["press"] = ({ shift }) => {
    for (let i = 0; i < (shift ? 5 : 1); i++) {
      session.orders.send({ kind: OrderKind.TRAIN, type, value: 1 });
    }
  };
  return priced(session, type, { label: session.game.types[type].name, press });
}

function build(session: Session, type: number, units: number[]): Command {
  const aim = { kind: OrderKind.BUILD, type, units, label: session.game.types[type].name };
  return priced(session, type, aimed(session, aim));
}

/** What the selection trains and constructs. Unless it trains, what the team builds too. */
function purchases(session: Session): Command[] {
  const { game, selection } = session;
  const trains = distinct(selection.ownTypes.map((type) => type.trains));
  const constructs = distinct(ownEconomies(session).map((economy) => economy.builds));
  const builds = trains.length > 0 ? [] : (game.ownTeam?.builds ?? []);
  return [
    ...trains.map((type) => train(session, type)),
    ...constructs.map((type) => build(session, type, selection.own)),
    ...builds.map((type) => build(session, type, [])),
  ];
}

function armyOrders(session: Session): Command[] {
  return [
    aimed(session, { kind: OrderKind.MOVE, label: "Move" }, "M"),
    aimed(session, { kind: OrderKind.ATTACK_MOVE, label: "Attack" }, "A"),
    aimed(session, { kind: OrderKind.PATROL, label: "Patrol" }, "P"),
    aimed(session, { kind: OrderKind.FOLLOW, label: "Follow", needsUnit: true }, "F"),
    immediate(session, "Hold", { kind: OrderKind.HOLD }, "H"),
    immediate(session, "Stop", { kind: OrderKind.STOP }, "S"),
  ];
}

/** A tap on one's own building selects it, so a finger needs these to deliver or to repair. */
function workOrders(session: Session): Command[] {
  const economies = ownEconomies(session);
  const commands: Command[] = [];
  if (economies.some(({ gathers }) => gathers.length > 0)) {
    commands.push(aimed(session, { kind: OrderKind.GATHER, label: "Gather" }, "G"));
  }
  if (economies.some(({ builds }) => builds.length > 0)) {
    commands.push(
      aimed(session, { kind: OrderKind.REPAIR, label: "Repair", needsUnit: true }, "D"),
    );
  }
  return commands;
}

function stances(session: Session): Command[] {
  return STANCES.map((label, value) => ({
    ...immediate(session, label, { kind: OrderKind.STANCE, value }, "ZXCV"[value]),
    lit: session.selection.stances.has(value),
  }));
}

function buildingOrders(session: Session): Command[] {
  const { game, selection } = session;
  const commands: Command[] = [];
  const trains = selection.ownTypes.some((type) => type.trains.length > 0);
  if (trains) commands.push(aimed(session, { kind: OrderKind.RALLY, label: "Rally" }, "G"));
  if (trains || (game.client.unit(selection.own[0] ?? 0)?.flags ?? 0) & UnitFlags.SITE) {
    commands.push(immediate(session, "Cancel", { kind: OrderKind.CANCEL }, "BACKSPACE"));
  }
  const sold = selection.ownTypes.find(({ footprint, refund = -1 }) => footprint && refund >= 0);
  if (sold) {
    const note = selection.single ? game.describe(sold.refunds) : undefined;
    commands.push({ ...immediate(session, "Sell", { kind: OrderKind.SELL }, "DELETE"), note });
  }
  return commands;
}

/** In groups, none of them empty. */
export function listCommands(session: Session): Command[][] {
  const { game, selection, hero } = session;
  if (!game.isJoined || game.match?.phase === Phase.OVER) return [];
  const choices = [...abilities(session), ...purchases(session)];
  choices.filter(({ key }) => !key).forEach((choice, i) => (choice.key = CHOICE_KEYS[i]));
  const movers = hero.id ? [] : selection.ownTypes.filter(({ speed }) => speed > 0);
  return [
    choices,
    [
      ...(movers.length > 0 ? [...armyOrders(session), ...workOrders(session)] : []),
      ...buildingOrders(session),
    ],
    movers.some(({ flags }) => flags & TypeFlags.ARMED) ? stances(session) : [],
  ].filter((group) => group.length > 0);
}
