import type { Unit } from "muster-client";
import { GOOD, css, markColour, teamColours } from "../draw/colours";
import { hasBar } from "../draw/units";
import type { Game } from "../game/game";
import type { Session } from "../game/session";
import { Amounts, Dot, Statuses } from "./marks";

function Bar(props: { name: string; amount: number; min?: number; max: number; colour: number }) {
  const { name, amount, min = 0, max, colour } = props;
  const width = `${(100 * (amount - min)) / (max - min)}%`;
  return (
    <span class="bar" role="meter" aria-label={name} aria-valuenow={amount} aria-valuemax={max}>
      <i style={{ width, background: css(colour) }} />
      <span>
        {name} {amount}/{max}
      </span>
    </span>
  );
}

function UnitCard({ game, unit }: { game: Game; unit: Unit }) {
  const details = game.client.details(unit.id);
  const { vars = [], effects = [], loads = [], yields = [], progress = 1 } = details ?? {};
  const bars = game.shown(vars).filter(({ index }) => hasBar(game.vars[index].max));
  const queue = game.client.training(unit.id)?.queue ?? [];
  return (
    <>
      <h2>
        <Dot colour={teamColours(game.teams)[unit.team]} />
        {game.types[unit.type].name} <small>{game.client.stateName(unit.type, unit.state)}</small>
      </h2>
      <Bar name="health" amount={unit.hp} max={unit.maxHp} colour={GOOD} />
      {bars.map(({ index, amount }) => (
        <Bar key={index} {...game.vars[index]} amount={amount} colour={markColour(index)} />
      ))}
      <Amounts game={game} vars={vars.filter((value) => !bars.includes(value))} />
      <Statuses game={game} effects={effects} />
      {progress < 1 && <p>{Math.floor(100 * progress)}% built</p>}
      {loads.length > 0 && <p>Carries {game.describe(loads)}</p>}
      {yields.length > 0 && <p>Holds {game.describe(yields)}</p>}
      {queue.length > 0 && <p>Training {queue.map((type) => game.types[type].name).join(", ")}</p>}
    </>
  );
}

function Group({ session: { game, selection } }: { session: Session }) {
  return (
    <>
      <h2>{selection.ids.size.toLocaleString()} selected</h2>
      {[...selection.counts].map(([type, count]) => (
        <span class="chip" key={type}>
          {game.types[type].name} ×{count}
        </span>
      ))}
    </>
  );
}

function Hints({ playing }: { playing: boolean }) {
  return (
    <>
      <p class="for-mouse">
        {playing ? "Click or drag to select, and right-click to order. " : "Click a unit. "}
        The wheel zooms, and the arrow keys scroll.
      </p>
      <p class="for-touch">
        {playing ? "Tap to select, and then to order. " : "Tap a unit. "}
        Drag to scroll, and pinch to zoom.
      </p>
    </>
  );
}

export function SelectionPanel({ session }: { session: Session }) {
  const { game, selection, hero } = session;
  const unit = game.client.unit(selection.single || (selection.ids.size ? 0 : hero.id));
  return (
    <section class="selection" aria-label="Selection">
      {unit ? (
        <UnitCard game={game} unit={unit} />
      ) : selection.ids.size > 0 ? (
        <Group session={session} />
      ) : (
        <Hints playing={game.ownTeam !== undefined} />
      )}
      {hero.id !== 0 && <p class="for-mouse">W, A, S and D move, and Space attacks.</p>}
    </section>
  );
}
