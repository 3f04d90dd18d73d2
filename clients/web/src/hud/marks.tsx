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

/** A supply is shown as used of provided. */
export function Amounts(props: { game: Game; vars: Value[]; supplies?: Value[] }) {
  const { game, vars, supplies = [] } = props;
  return game.shown(vars).map(({ index, amount }) => {
    const provided = supplies.find((supply) => supply.index === index)?.amount;
    return (
      <span class="amount" key={index}>
        {game.vars[index].name}{" "}
        <b>
          {provided === undefined ? amount.toLocaleString() : `${provided - amount}/${provided}`}
        </b>
      </span>
    );
  });
}
