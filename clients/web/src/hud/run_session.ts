import { Renderer } from "../draw/renderer";
import { KeyboardInput } from "../game/keyboard";
import { PointerInput } from "../game/pointer";
import type { Session } from "../game/session";

const REVIEW_MS = 100;
const HIDDEN_MS = 250;

/** One for each canvas, since the playground starts many sessions on one. */
const renderers = new WeakMap<HTMLCanvasElement, Renderer>();

function rendererFor(canvas: HTMLCanvasElement): Renderer {
  const renderer = renderers.get(canvas) ?? new Renderer(canvas);
  renderers.set(canvas, renderer);
  return renderer;
}

/** Updates and draws it in every frame, and calls `reviewed` ten times a second, until aborted. */
export function runSession(
  session: Session,
  { root, canvas }: { root: HTMLElement; canvas: HTMLCanvasElement },
  reviewed: () => void,
  signal: AbortSignal,
): void {
  const keyboard = new KeyboardInput(session);
  keyboard.attach(root, signal);
  new PointerInput(session).attach(canvas, signal);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault(), { signal });
  canvas.addEventListener("webglcontextrestored", () => renderers.delete(canvas), { signal });
  rendererFor(canvas);

  let [last, reviewedAt] = [performance.now(), -Infinity];
  const frame = (now: number) => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    keyboard.scroll(Math.min((now - last) / 1000, 0.1));
    last = now;
    session.update({ width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    if (now - reviewedAt >= REVIEW_MS) {
      reviewedAt = now;
      session.review();
      reviewed();
    }
    rendererFor(canvas).draw(session);
  };
  requestAnimationFrame(frame);

  // A hidden tab gets no frames, and would lose its seat or stop acknowledging snapshots.
  const timer = setInterval(() => {
    if (document.hidden && !session.game.client.local()) session.update(session.camera.view);
  }, HIDDEN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
