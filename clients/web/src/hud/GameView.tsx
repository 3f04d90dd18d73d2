import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../game/session";
import { messageOf } from "../shared/errors";
import { CommandPanel } from "./CommandPanel";
import { Dialog } from "./Dialog";
import { Goals } from "./Goals";
import { Inspector } from "./Inspector";
import { runSession } from "./run_session";
import { SelectionPanel } from "./SelectionPanel";
import { TopBar } from "./TopBar";
import { TouchControls } from "./TouchControls";
import "./hud.css";

const SAID_SECONDS = 8;

interface Props {
  session: Session;
  /** Starts afresh, once the match is over or the connection lost. */
  again: () => void;
  /** For the top bar. It is drawn as often as the rest. */
  tools: () => ComponentChildren;
}

function Messages({ session }: { session: Session }) {
  const { game, orders, notice } = session;
  const { said = "", saidTick = 0, tick = 0, description = "" } = game.match ?? {};
  const text = game.seconds(tick - saidTick) < SAID_SECONDS && (said || description);
  return (
    <div class="messages" role="status">
      {text && <p class="said">{text}</p>}
      {notice && <p class="notice">{notice}</p>}
      {orders.aim && (
        <p>
          {orders.aim.label}: choose a {orders.aim.needsUnit ? "unit" : "place"}
        </p>
      )}
    </div>
  );
}

/** A match, online or off. It closes the session's client when it is done with it. */
export function GameView({ session, again, tools }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [, setReviews] = useState(0);
  const [failure, setFailure] = useState("");

  useLayoutEffect(() => {
    if (!root.current || !canvas.current) return;
    const stopper = new AbortController();
    const elements = { root: root.current, canvas: canvas.current };
    if (document.activeElement === document.body) canvas.current.focus();
    try {
      runSession(session, elements, () => setReviews((count) => count + 1), stopper.signal);
    } catch (error) {
      setFailure(messageOf(error));
    }
    return () => {
      stopper.abort();
      session.game.client.close();
    };
  }, [session]);

  // The keys should go on working after a click on a button.
  const keepKeys = (event: MouseEvent) => {
    if (event.detail > 0 && (event.target as Element).closest("button")) canvas.current?.focus();
  };
  return (
    <div class="game" ref={root} onClick={keepKeys}>
      <TopBar session={session}>{tools()}</TopBar>
      <div class="stage">
        <canvas ref={canvas} tabIndex={0} aria-label="Map" data-aiming={!!session.orders.aim} />
        <div class="overlay">
          <Goals game={session.game} />
          <Messages session={session} />
        </div>
        <Inspector session={session} />
        {session.hero.id !== 0 && <TouchControls hero={session.hero} />}
        <Dialog game={session.game} failure={failure} again={again} />
      </div>
      <div class="dock">
        <SelectionPanel session={session} />
        <CommandPanel session={session} />
      </div>
    </div>
  );
}
