import { EventKind, MatchFlags } from "muster-client";
import type { Client } from "muster-client";
import type { Camera } from "./camera";
import { Game } from "./game";
import type { Point } from "./game";
import { Hero } from "./hero";
import { Orders } from "./orders";
import { Selection } from "./selection";
import type { Box } from "./selection";

const NOTICE_MS = 3000;

/** One client, and what its player is doing with it. */
export class Session {
  readonly game: Game;
  readonly selection: Selection;
  readonly orders: Orders;
  readonly hero: Hero;
  /** The mouse, in pixels, while it is over the map. */
  mouse: Point | undefined;
  dragged: Box | undefined;
  private latestNotice = { text: "", at: 0 };
  private inspected = 0;

  constructor(
    client: Client,
    readonly camera: Camera,
  ) {
    this.game = new Game(client);
    this.selection = new Selection(this.game);
    this.orders = new Orders(this.game, this.selection);
    this.hero = new Hero(this.game, camera);
  }

  /** The place under the mouse. */
  get pointer(): Point | undefined {
    return this.mouse && this.camera.placeOf(this.mouse);
  }

  get notice(): string {
    return performance.now() - this.latestNotice.at < NOTICE_MS ? this.latestNotice.text : "";
  }

  /** Every frame. */
  update(view: Camera["view"]): void {
    const { game, camera } = this;
    this.hero.steer();
    game.update();
    if (game.match) camera.update(view, game.match);
    const followed = game.client.unit(camera.followed);
    if (followed) camera.lookAt(followed);
    for (const { kind, data, amount, team, index } of game.events) {
      if (kind === EventKind.REFUSED) this.notify(new TextDecoder().decode(data));
      if (kind === EventKind.WAVE) this.notify(`Wave ${amount}`);
      if (kind === EventKind.FINISH && team === game.match?.team) {
        this.notify(`Finished: ${game.types[index].name}`);
      }
      if (kind === EventKind.DEFEAT) this.notify(`${game.teams[team].name} is out`);
    }
  }

  /** What need not be done in every frame. */
  review(): void {
    const { game, selection } = this;
    if (!game.isJoined || !game.match) {
      this.inspected = 0;
      return;
    }
    selection.refresh();
    this.hero.choose(selection);
    const { x, y, width, height } = this.camera.bounds;
    game.client.setView(x, y, width, height);
    if (game.match.flags & MatchFlags.DEBUG && selection.single !== this.inspected) {
      this.inspected = selection.single;
      game.client.inspect(this.inspected);
    }
  }

  goToIdleWorkers(): void {
    const idle = this.selection.idleWorkers();
    const first = this.game.client.unit(idle[0] ?? 0);
    if (!first) return;
    this.selection.select(idle);
    this.camera.lookAt(first);
  }

  inspection() {
    const report = this.game.client.inspection();
    return report?.unit === this.selection.single ? report : undefined;
  }

  private notify(text: string): void {
    this.latestNotice = { text, at: performance.now() };
  }
}
