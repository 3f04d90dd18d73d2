import { Phase, State } from "muster-client";
import type { Match } from "muster-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { teamColours } from "../draw/colours";
import { hasTeam } from "../game/game";
import type { Game } from "../game/game";
import { Dot } from "./marks";

const ENDINGS: Partial<Record<string, string>> = {
  lives: "The last life was lost.",
  last_team_standing: "One side is left standing.",
  waves_survived: "Every wave was beaten.",
  unit_dies: "A vital unit has fallen.",
  time_limit: "Time ran out.",
};

function Card({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <section class="dialog card" role="alert">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Result({ game, match, again }: { game: Game; match: Match; again: () => void }) {
  const [hidden, setHidden] = useState(false);
  const winners = game.teams.filter((_, team) => hasTeam(match.winners, team));
  const verdict = hasTeam(match.winners, match.team) ? "Victory" : "Defeat";
  // A server's next round begins only once it has sent everybody away.
  const canRestart = !game.isJoined || game.client.local() !== undefined;
  // A rule that ends the match gives its reason with a `say` just before.
  const reason = match.saidTick + 1 >= match.resultTick && match.said;
  if (hidden && game.isJoined) return null;
  return (
    <Card title={winners.length === 0 ? "Draw" : game.ownTeam ? verdict : "Match over"}>
      <p>
        {ENDINGS[match.ending] ?? (reason || "The match was ended.")}
        {winners.length > 0 && ` Won by ${winners.map(({ name }) => name).join(" and ")}.`}
      </p>
      {canRestart && (
        <button class="primary" onClick={again}>
          Play again
        </button>
      )}{" "}
      {game.isJoined && <button onClick={() => setHidden(true)}>Hide</button>}
    </Card>
  );
}

function Lobby({ game, match }: { game: Game; match: Match }) {
  const players = game.players();
  const own = players.find(({ team, seat }) => team === match.team && seat === match.seat);
  return (
    <Card title="Waiting for players">
      <p>The match needs {match.playersNeeded} more.</p>
      <ul>
        {players.map(({ name, team, connected, ready }) => (
          <li>
            <Dot colour={teamColours(game.teams)[team]} />
            {name || "a player"}{" "}
            <small>{!connected ? "away" : ready ? "ready" : "not ready"}</small>
          </li>
        ))}
      </ul>
      {own && (
        <button class="primary" onClick={() => game.client.setReady(!own.ready)}>
          {own.ready ? "Not ready" : "Ready"}
        </button>
      )}
    </Card>
  );
}

/** What stands between the player and the match, if anything does. */
export function Dialog(props: { game: Game; failure: string; again: () => void }) {
  const { game, failure, again } = props;
  const { match, status } = game;
  if (failure) return <Card title="Cannot draw">{failure}</Card>;
  if (match?.phase === Phase.OVER) return <Result game={game} match={match} again={again} />;
  if (status.state === State.CONNECTING) return <Card title="Connecting…" />;
  if (status.state === State.REJOINING) return <Card title="Rejoining…">{status.reasonText}</Card>;
  if (status.state === State.CLOSED) {
    return (
      <Card title={match ? "Disconnected" : "Could not join"}>
        <p>{status.reasonText}</p>
        <button class="primary" onClick={again}>
          Try again
        </button>
      </Card>
    );
  }
  return match?.phase === Phase.WAITING ? <Lobby game={game} match={match} /> : null;
}
