import { render } from "preact";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import "./shared/base.css";
import { Play } from "./play/Play";
import { messageOf } from "./shared/errors";

/** Players need not download the editor and the simulation. */
function LazyPlayground() {
  const [{ Page }, setLoaded] = useState<{ Page: FunctionComponent }>({ Page: () => null });
  useEffect(() => {
    import("./playground/Playground").then(
      ({ Playground }) => setLoaded({ Page: Playground }),
      (error) => setLoaded({ Page: () => <p class="card join error">{messageOf(error)}</p> }),
    );
  }, []);
  return <Page />;
}

function App() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const offline = hash === "#playground";
  return (
    <>
      <header>
        <b>Muster</b>
        <nav>
          <a href="#play" aria-current={!offline}>
            Play
          </a>
          <a href="#playground" aria-current={offline}>
            Playground
          </a>
        </nav>
      </header>
      <main>{offline ? <LazyPlayground /> : <Play />}</main>
    </>
  );
}

render(<App />, document.body);
