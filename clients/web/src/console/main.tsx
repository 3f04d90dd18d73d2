import { render } from "preact";
import { useMemo, useState } from "preact/hooks";
import "../shared/base.css";
import { takeForm } from "../shared/forms";
import { Api } from "./api";
import { Dashboard } from "./Dashboard";
import "./console.css";

const STORED_TOKEN = "muster-admin-token"; // for this tab only

function SignIn({ refusal, signIn }: { refusal: string; signIn: (token: string) => void }) {
  return (
    <form class="card join" onSubmit={(event) => signIn(takeForm(event)("token").trim())}>
      <h1>Sign in</h1>
      <label>
        Admin token <input name="token" type="password" pattern="[ -~]*" required autoFocus />
      </label>
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <button class="primary">Sign in</button>
    </form>
  );
}

function Console() {
  const [token, setToken] = useState(sessionStorage.getItem(STORED_TOKEN) ?? "");
  const [refusal, setRefusal] = useState("");
  const api = useMemo(() => new Api(token), [token]);
  const keep = (next: string, why = "") => {
    sessionStorage.setItem(STORED_TOKEN, next);
    setToken(next);
    setRefusal(why);
  };
  return (
    <>
      <header>
        <b>Muster</b> <span class="muted">Console</span>
        {token && <button onClick={() => keep("")}>Sign out</button>}
      </header>
      <main>
        {token ? (
          <Dashboard api={api} refused={(why) => keep("", why)} />
        ) : (
          <SignIn refusal={refusal} signIn={keep} />
        )}
      </main>
    </>
  );
}

render(<Console />, document.body);
