import { listCommands } from "./commands";
import type { Session } from "./session";

const SCROLL_PIXELS_A_SECOND = 900;

export class KeyboardInput {
  private readonly arrows = new Set<string>();

  constructor(private readonly session: Session) {}

  /** It hears only what is typed while the focus is within `element`. */
  attach(element: HTMLElement, signal: AbortSignal): void {
    const press = (event: KeyboardEvent) => {
      const forButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
      const forBrowser = event.ctrlKey || event.metaKey || event.altKey;
      if (!forButton && !forBrowser && this.press(event)) event.preventDefault();
    };
    const release = ({ code }: KeyboardEvent) => {
      this.arrows.delete(code);
      this.session.hero.release(code);
    };
    const releaseAll = () => {
      this.arrows.clear();
      this.session.hero.release();
    };
    element.addEventListener("keydown", press, { signal });
    element.addEventListener("keyup", release, { signal });
    element.addEventListener("focusout", releaseAll, { signal });
  }

  scroll(seconds: number): void {
    const axis = (less: string, more: string) =>
      (Number(this.arrows.has(more)) - Number(this.arrows.has(less))) *
      (SCROLL_PIXELS_A_SECOND * seconds);
    if (this.arrows.size === 0) return;
    this.session.camera.scroll(axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown"));
  }

  /** Returns whether the key means anything here. */
  private press({ code, key, shiftKey, repeat }: KeyboardEvent): boolean {
    const { camera, hero, orders, selection } = this.session;
    if (hero.press(code)) return true;
    if (code.startsWith("Arrow")) this.arrows.add(code);
    else if (key === "+" || key === "=") camera.zoom(1.25);
    else if (key === "-") camera.zoom(0.8);
    else if (key === "Home") camera.showAll();
    else if (key === "F2") selection.select(selection.army());
    else if (key === "F4") this.session.goToIdleWorkers();
    else if (key === "Escape" && orders.aim) orders.aim = undefined;
    else if (key === "Escape") selection.select([]);
    else {
      const name = code.startsWith("Digit") ? code.slice(-1) : key.toUpperCase();
      const command = listCommands(this.session)
        .flat()
        .find((each) => each.key === name);
      if (!repeat) command?.press({ shift: shiftKey, byKey: true });
      return command !== undefined;
    }
    return true;
  }
}
