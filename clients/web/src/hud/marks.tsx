import type { Value } from "muster-client";
import { css, markColour } from "../draw/colours";
import type { Game } from "../game/game";

export function Dot({ colour }: { colour: number }) {
  return <i class="dot" style={{ background: css(colour) }} />;
}

export function Statuses({ game, effects }: { game: Game; effects: Value[] }) {
  return effects.map(({ index, amount }) => (
    <span class="chip" key={index}>
      <Dot colour={markColour(index)} />
      {game.effects[index].name}
      {amount > 1 && ` ×${amount}`}
    </span>
  ));
}

export function Amounts({ game, vars }: { game: Game; vars: Value[] }) {
  return vars.map(({ index, amount }) => (
    <span class="amount" key={index}>
      {game.vars[index].name} <b>{amount.toLocaleString()}</b>
    </span>
  ));
}
