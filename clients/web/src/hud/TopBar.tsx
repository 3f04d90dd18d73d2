import type { ComponentChildren } from "preact";
import { teamColours } from "../draw/colours";
import type { Game } from "../game/game";
import type { Session } from "../game/session";
import { clock } from "../shared/time";
import { Amounts, Dot, Statuses } from "./marks";

function Standing({ game }: { game: Game }) {
  const { match, ownTeam } = game;
  if (!match) return null;
  const details = game.client.teamDetails(match.team, match.seat);
  const { vars = [], effects = [], supplies = [] } = details ?? {};
  return (
    <>
      <span class="team">
        {ownTeam && <Dot colour={teamColours(game.teams)[match.team]} />}
        {ownTeam?.name ?? "Watching"}
      </span>
      <span class="amount" title={`Tick ${match.tick}`}>
        {match.timeLimit ? "left " : ""}
        <b>{clock(game.seconds(match.timeLimit ? match.timeLimit - match.tick : match.tick))}</b>
      </span>
      {match.wave + match.waveCount > 0 && (
        <span class="amount">
          wave <b>{match.waveCount ? `${match.wave}/${match.waveCount}` : match.wave}</b>
        </span>
      )}
      <Amounts game={game} vars={vars} supplies={supplies} />
      <Statuses game={game} effects={effects} />
    </>
  );
}

export function TopBar({ session, children }: { session: Session; children: ComponentChildren }) {
  const { game, selection, camera } = session;
  const idle = selection.idleWorkers().length;
  return (
    <div class="top-bar">
      <div class="standing">
        <Standing game={game} />
      </div>
      <div class="tools">
        {idle > 0 && (
          <button title="Select the idle workers (F4)" onClick={() => session.goToIdleWorkers()}>
            {idle} idle
          </button>
        )}
        {game.ownTeam && (
          <button title="Select all of it (F2)" onClick={() => selection.select(selection.army())}>
            Army
          </button>
        )}
        <button title="Show the whole map (Home)" onClick={() => camera.showAll()}>
          Map
        </button>
        {children}
      </div>
    </div>
  );
}
