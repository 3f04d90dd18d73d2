import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../shared/errors";
import { Unauthorized } from "./api";
import type { Api, Match, Metrics } from "./api";
import { Load } from "./Load";
import { Matches, NewMatch, Players } from "./Matches";

const REFRESH_MS = 2000;

interface Look {
  matches: Match[];
  chosen?: Match;
  metrics: Metrics;
  before: Metrics;
}

async function look(api: Api, chosenName: string): Promise<Omit<Look, "before">> {
  const [{ matches }, metrics] = await Promise.all([api.list(), api.metrics()]);
  const chosen = matches.find(({ name }) => name === chosenName) ?? matches.at(0);
  // It may end between the two requests.
  return { matches, metrics, chosen: chosen && (await api.show(chosen.name).catch(() => chosen)) };
}

export function Dashboard({ api, refused }: { api: Api; refused: (why: string) => void }) {
  const [seen, setSeen] = useState<Look>();
  const [chosenName, choose] = useState("");
  const [outage, setOutage] = useState("");
  const [outcome, setOutcome] = useState({ text: "", failed: false });

  useEffect(() => {
    let [timer, outdated] = [0, false];
    const refresh = async () => {
      try {
        const next = await look(api, chosenName);
        if (!outdated) setSeen((last) => ({ ...next, before: last?.metrics ?? {} }));
        setOutage("");
      } catch (error) {
        if (error instanceof Unauthorized) refused(error.message);
        setOutage(`The server does not answer, so this is out of date: ${messageOf(error)}`);
      }
      if (!outdated) timer = window.setTimeout(() => void refresh(), REFRESH_MS);
    };
    void refresh();
    return () => {
      outdated = true;
      clearTimeout(timer);
    };
  }, [api, chosenName, outcome]);

  const report = (work: Promise<string>) =>
    void work.then(
      (text) => setOutcome({ text, failed: false }),
      (error) => setOutcome({ text: messageOf(error), failed: true }),
    );
  const actions = { api, report };
  return (
    <div class="dashboard">
      {outage && (
        <p class="error" role="alert">
          {outage}
        </p>
      )}
      {seen && (
        <>
          <Load now={seen.metrics} before={seen.before} />
          <section class="card">
            <h2>Matches</h2>
            <Matches
              {...actions}
              matches={seen.matches}
              chosen={seen.chosen?.name ?? ""}
              choose={choose}
            />
            <NewMatch {...actions} />
          </section>
          {seen.chosen && (
            <section class="card">
              <h2>Players in {seen.chosen.name}</h2>
              <Players {...actions} match={seen.chosen} />
            </section>
          )}
        </>
      )}
      <p class={outcome.failed ? "outcome error" : "outcome"} role="status">
        {outcome.text}
      </p>
    </div>
  );
}
