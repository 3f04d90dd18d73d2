import type { Camera } from "./camera";
import type { Game, Point } from "./game";
import type { Selection } from "./selection";

const KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "Space"];
const CLOSE_SCALE = 22;

/** Steers the hero that is selected alone, or any hero while no army is selected. */
export class Hero {
  id = 0;
  /** From the controls on a touch screen. */
  stick: Point = { x: 0, y: 0 };
  attacking = false;
  private last = 0;
  private readonly held = new Set<string>();
  private readonly tapped = new Set<string>(); // so that a press within one frame still counts

  constructor(
    private readonly game: Game,
    private readonly camera: Camera,
  ) {}

  choose(selection: Selection): void {
    const movers = selection.ownTypes.some(({ speed }) => speed > 0);
    const heroes = selection.heroes().filter((id) => !movers || id === selection.single);
    this.id = heroes.includes(this.last) ? this.last : (heroes.at(0) ?? 0);
    if (this.id && !this.last && this.camera.scale < CLOSE_SCALE / 2) {
      this.camera.zoom(CLOSE_SCALE / this.camera.scale);
      this.camera.followed = this.id;
    }
    this.last = this.id || this.last;
  }

  /** Returns whether the key is the hero's. */
  press(code: string): boolean {
    if (!this.id || !KEYS.includes(code)) return false;
    this.held.add(code);
    this.tapped.add(code);
    return true;
  }

  /** Without a key, all of them. */
  release(code?: string): void {
    if (code) this.held.delete(code);
    else this.held.clear();
  }

  steer(): void {
    const [up, left, down, right, space] = KEYS.map((key) =>
      Number(this.held.has(key) || this.tapped.has(key)),
    );
    this.tapped.clear();
    const [x, y] = this.id ? [right - left + this.stick.x, down - up + this.stick.y] : [0, 0];
    this.game.client.steer(this.last, x, y, this.id !== 0 && (space > 0 || this.attacking));
    if ((x || y) && !this.camera.showsAll) this.camera.followed = this.id;
  }
}
