/** What wins the match, and when the next wave comes. It all follows from the endings. */
import { MatchFlags, Phase } from "muster-client";
import type { Ending, Match } from "muster-client";
import { hasTeam } from "../game/game";
import type { Game } from "../game/game";

const isFriend = (game: Game, team: number) => hasTeam(game.ownTeam?.friends ?? 0, team);

/** One for each team that is known to have had the ending's units. */
function unitGoals(game: Game, match: Match, { unit, winner, description, left }: Ending) {
  const goals = game.teams.flatMap(({ name }, team) => {
    if (left[team] < 0) return [];
    const protects = winner in game.teams ? !isFriend(game, winner) : isFriend(game, team);
    const verb = !game.ownTeam ? "The" : protects ? "Protect the" : "Destroy the";
    const goal = description || `${verb} ${unit} of ${name}`;
    return left[team] > 1 ? `${goal}: ${left[team]} left` : goal;
  });
  const isHidden = goals.length === 0 && match.flags & MatchFlags.FOG;
  return isHidden ? [description || `Find the enemy ${unit}`] : goals;
}

function otherGoal(game: Game, { when, winner, description }: Ending): string {
  if (description || !game.ownTeam) return description;
  const isOurs = isFriend(game, winner);
  if (when === "last_team_standing") return "Defeat every enemy";
  if (when === "time_limit") return `${isOurs ? "Hold out until" : "Win before"} time runs out`;
  return when === "waves_survived" && (isOurs || !(winner in game.teams)) ? "Beat every wave" : "";
}

export function Goals({ game }: { game: Game }) {
  const { match } = game;
  if (!match || match.phase === Phase.OVER) return null;
  const wait = Math.ceil(game.seconds(match.nextWave - match.shownTick));
  const goals = [
    wait > 0 ? `Wave ${match.wave + 1} comes in ${wait} s` : "",
    ...game
      .endings()
      .flatMap((ending) =>
        ending.unit ? unitGoals(game, match, ending) : otherGoal(game, ending),
      ),
  ].filter(Boolean);
  return goals.length === 0 ? null : (
    <ul class="goals" aria-label="Goals">
      {goals.map((goal) => (
        <li>{goal}</li>
      ))}
    </ul>
  );
}
