import { Role, State, connect } from "muster-client";
import type { Client, Problem } from "muster-client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Camera } from "../game/camera";
import { Session } from "../game/session";
import { GameView } from "../hud/GameView";
import { messageOf } from "../shared/errors";
import { baseName, download } from "./project";
import type { Project } from "./project";

const QUIET_MS = 400; // after the last key, before it runs again
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

interface Props {
  project: Project;
  onProblems: (problems: Problem[]) => void;
}

const failure = (message: string): Problem => ({
  severity: "error",
  file: "",
  line: 0,
  message,
});

/** Loaded and paused, or closed. A scenario with no seat is watched. */
async function load(project: Project, role: Role): Promise<Client> {
  const client = await connect({ address: `local:${project.main}`, files: project.files, role });
  client.localStep(0);
  if (client.status().reasonName !== "match_full" || role === Role.SPECTATOR) return client;
  client.close();
  return load(project, Role.SPECTATOR);
}

function Controls({ client, project }: { client: Client; project: Project }) {
  const { isPaused = false, speed = 1 } = client.local() ?? {};
  const save = () => {
    const saved = client.localSave();
    if (saved) download(`${baseName(project)}.save`, saved.data);
  };
  return (
    <>
      <span class="muted ping">tick {client.match()?.tick}</span>
      <button class="primary pause" onClick={() => client.localPause(!isPaused)}>
        {isPaused ? "Resume" : "Pause"}
      </button>
      <button
        title="One tick, or with Shift ten"
        onClick={({ shiftKey }) => client.localStep(shiftKey ? 10 : 1)}
      >
        Step
      </button>
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ currentTarget }) => client.localSetSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((each) => (
          <option value={each}>{each}×</option>
        ))}
      </select>
      <button title="Download the match as it stands" onClick={save}>
        Save
      </button>
    </>
  );
}

/** Draws nothing. It passes on what rules and scripts report while the match runs. */
function Warnings({ client, onProblems }: { client: Client; onProblems: Props["onProblems"] }) {
  const warnings = client.local()?.warnings;
  useLayoutEffect(() => onProblems(client.problems()), [client, warnings]);
  return null;
}

/** Runs the project afresh whenever it changes. While it is broken, the last good one goes on. */
export function Runner({ project, onProblems }: Props) {
  const [session, setSession] = useState<Session>();
  const [isBroken, setBroken] = useState(false);
  const [role, setRole] = useState(Role.PLAYER);
  const [restarts, setRestarts] = useState(0);
  const camera = useRef(new Camera());
  const lastRun = useRef(project);

  useEffect(() => {
    let outdated = false;
    const take = (client: Client) => {
      if (outdated) return client.close();
      const { state, reasonText } = client.status();
      const problems = client.problems();
      const unexplained = state === State.CLOSED && !problems.some((p) => p.severity === "error");
      onProblems(unexplained ? [failure(reasonText), ...problems] : problems);
      setBroken(state === State.CLOSED);
      if (state === State.CLOSED) return client.close();
      const { isPaused = false, speed = 1 } = session?.game.client.local() ?? {};
      client.localPause(isPaused);
      client.localSetSpeed(speed);
      setSession(new Session(client, camera.current));
    };
    const run = () => {
      lastRun.current = project;
      load(project, role).then(take, (error) => onProblems([failure(messageOf(error))]));
    };
    const timer = setTimeout(run, project === lastRun.current ? 0 : QUIET_MS);
    return () => {
      outdated = true;
      clearTimeout(timer);
    };
  }, [project, role, restarts]);

  if (!session) return <p class="not-running">It runs here as soon as it loads.</p>;
  const restart = () => setRestarts(restarts + 1);
  const tools = () => (
    <>
      {!isBroken && <Warnings client={session.game.client} onProblems={onProblems} />}
      <Controls client={session.game.client} project={project} />
      <button onClick={restart}>Restart</button>
      <select
        aria-label="Role"
        value={role}
        onChange={({ currentTarget }) => setRole(Number(currentTarget.value))}
      >
        <option value={Role.PLAYER}>Play</option>
        <option value={Role.SPECTATOR}>Watch</option>
      </select>
    </>
  );
  return <GameView session={session} again={restart} tools={tools} />;
}
