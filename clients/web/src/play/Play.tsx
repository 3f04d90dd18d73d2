import { OptionFlags, Role, connect } from "muster-client";
import type { Options } from "muster-client";
import { useEffect, useState } from "preact/hooks";
import { Camera } from "../game/camera";
import { Session } from "../game/session";
import { GameView } from "../hud/GameView";
import { messageOf } from "../shared/errors";
import { takeForm } from "../shared/forms";

type Terms = Partial<Options>;

/** A link can fill in the form: ?match=siege&team=blue. */
function initialTerms(): Terms {
  const { match, team, name, server } = Object.fromEntries(new URLSearchParams(location.search));
  return {
    match,
    team,
    name,
    address: server || new URL("ws", location.href).href.replace("http", "ws"),
  };
}

function readTerms(event: SubmitEvent): Terms {
  const field = takeForm(event);
  const secret = field("secret");
  return {
    address: field("address").trim(),
    name: field("name").trim(),
    match: field("match").trim(),
    team: field("team").trim(),
    role: field("role") === "watch" ? Role.SPECTATOR : Role.PLAYER,
    ...(secret.trim().startsWith("muster_") ? { token: secret.trim() } : { password: secret }),
  };
}

function JoinForm(props: { terms: Terms; failure: string; join: (terms: Terms) => void }) {
  const { terms, failure, join } = props;
  return (
    <form class="card join" onSubmit={(event) => join(readTerms(event))}>
      <h1>Join a match</h1>
      <label>
        Your name <input name="name" defaultValue={terms.name} autoFocus />
      </label>
      <div class="row">
        <label>
          Match <input name="match" defaultValue={terms.match} placeholder="The first" />
        </label>
        <label>
          Team <input name="team" defaultValue={terms.team} placeholder="The emptiest" />
        </label>
      </div>
      <label>
        Password or token
        <input name="secret" type="password" placeholder="If the server needs one" />
      </label>
      <label>
        Server <input name="address" defaultValue={terms.address} required />
      </label>
      {failure && <p class="error">{failure}</p>}
      <div class="row">
        <button class="primary" name="role" value="play">
          Play
        </button>
        <button name="role" value="watch">
          Watch
        </button>
      </div>
      <p class="muted">
        The <a href="#playground">playground</a> needs no server.
      </p>
    </form>
  );
}

export function Play() {
  const [terms, setTerms] = useState(initialTerms);
  const [session, setSession] = useState<Session>();
  const [failure, setFailure] = useState("");

  const join = (chosen: Terms) => {
    setTerms(chosen);
    setFailure("");
    connect({ ...chosen, flags: OptionFlags.MANUAL_READY }).then(
      (client) => setSession(new Session(client, new Camera())),
      (error) => setFailure(messageOf(error)),
    );
  };
  // The ticket is lost with the page, so nobody could retake a seat that was held.
  useEffect(() => {
    const leave = () => {
      session?.game.client.close();
      setSession(undefined);
    };
    addEventListener("pagehide", leave);
    return () => removeEventListener("pagehide", leave);
  }, [session]);
  if (!session) return <JoinForm terms={terms} failure={failure} join={join} />;

  // A refusal may have been for what was typed, and a token is good only once.
  const again = () => (session.game.match && !terms.token ? join(terms) : setSession(undefined));
  const tools = () => (
    <>
      <span class="muted ping" title="Round trip">
        {session.game.status.roundTripMs} ms
      </span>
      <button onClick={() => setSession(undefined)}>Leave</button>
    </>
  );
  return <GameView session={session} again={again} tools={tools} />;
}
