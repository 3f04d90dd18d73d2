import { takeForm } from "../shared/forms";
import { clock } from "../shared/time";
import type { Api, Client, Match } from "./api";

export interface Actions {
  api: Api;
  /** Shows the text that the work ends with, or its failure. */
  report: (work: Promise<string>) => void;
}

const headings = (names: string[]) => (
  <thead>
    <tr>
      {names.map((name) => (
        <th>{name}</th>
      ))}
      <th aria-label="Actions" />
    </tr>
  </thead>
);

function MatchRow(props: Actions & { match: Match; chosen: boolean; choose: () => void }) {
  const { api, report, match, chosen, choose } = props;
  const { name } = match;
  const save = () => report(api.save(name).then(({ file }) => `Saved ${name} as ${file}.`));
  const end = () => {
    if (!confirm(`End ${name}? Its players are sent away, and its save is removed.`)) return;
    report(api.end(name).then(() => `Ended ${name}.`));
  };
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{match.scenario}</td>
      <td>
        <span class="chip" data-state={match.state}>
          {match.state}
        </span>
      </td>
      <td data-unit="seats">
        {match.seats_taken}/{match.seats}
      </td>
      <td data-unit="units">{match.units.toLocaleString()}</td>
      <td data-unit="old">{clock(match.age)}</td>
      <td>
        <button aria-pressed={chosen} onClick={choose}>
          Players
        </button>
        <button onClick={save}>Save</button>
        <button class="danger" onClick={end}>
          End
        </button>
      </td>
    </tr>
  );
}

export function Matches(
  props: Actions & { matches: Match[]; chosen: string; choose: (name: string) => void },
) {
  const { matches, chosen, choose, ...actions } = props;
  if (matches.length === 0) return <p class="muted">There are no matches.</p>;
  return (
    <table aria-label="Matches">
      {headings(["Name", "Scenario", "State", "Seats", "Units", "Age"])}
      <tbody>
        {matches.map((match) => (
          <MatchRow
            key={match.name}
            {...actions}
            match={match}
            chosen={match.name === chosen}
            choose={() => choose(match.name)}
          />
        ))}
      </tbody>
    </table>
  );
}

export function Players({ api, report, match }: Actions & { match: Match }) {
  const kick = ({ id, name }: Client) => {
    const who = name || `player ${id}`;
    if (confirm(`Kick ${who}?`)) report(api.kick(match.name, id).then(() => `Kicked ${who}.`));
  };
  if (!match.clients?.length) return <p class="muted">Nobody is in it.</p>;
  return (
    <table aria-label="Players">
      {headings(["Name", "Role", "Team", "Address", "Round trip"])}
      <tbody>
        {match.clients.map((client) => (
          <tr key={client.id}>
            <th scope="row">{client.name || `player ${client.id}`}</th>
            <td>{client.role}</td>
            <td>{client.team}</td>
            <td>{client.address}</td>
            <td>{client.connected ? `${client.round_trip_ms} ms` : "away"}</td>
            <td>
              <button class="danger" onClick={() => kick(client)}>
                Kick
              </button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function NewMatch({ api, report }: Actions) {
  const create = (event: SubmitEvent) => {
    const field = takeForm(event);
    const request = {
      scenario: field("scenario").trim(),
      name: field("name").trim() || undefined,
      seed: field("seed") ? Number(field("seed")) : undefined,
    };
    report(api.create(request).then(({ name }) => `Created ${name}.`));
  };
  return (
    <form class="row" onSubmit={create}>
      <label>
        Scenario <input name="scenario" placeholder="A demo or a file" required />
      </label>
      <label>
        Name <input name="name" placeholder="Random" />
      </label>
      <label>
        Seed <input name="seed" type="number" min={0} placeholder="The scenario's" />
      </label>
      <button class="primary">Create</button>
    </form>
  );
}
