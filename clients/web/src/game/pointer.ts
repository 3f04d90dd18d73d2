/** The mouse and fingers on the map. */
import { OrderKind } from "muster-client";
import { isOwn } from "./game";
import type { Point } from "./game";
import type { Session } from "./session";

const DRAG_PIXELS = 6;
const REACH_PIXELS = { mouse: 5, finger: 14 };
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

const pixelOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export class PointerInput {
  private readonly down = new Map<number, Point>();
  private press: { pixel: Point; place: Point; button: number; dragging: boolean } | undefined;

  constructor(private readonly session: Session) {}

  attach(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      handle: (event: HTMLElementEventMap[Name]) => void,
    ) => canvas.addEventListener(name, handle, { signal, passive: false });
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.begin(event);
    });
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.end(event, true));
    on("pointercancel", (event) => this.end(event, false));
    on("pointerleave", () => (this.session.mouse = undefined));
    on("dblclick", (event) => this.selectAlike(event));
    on("contextmenu", (event) => event.preventDefault());
    on("wheel", (event) => {
      event.preventDefault();
      this.session.camera.zoom(Math.exp(-event.deltaY / 500), pixelOf(event));
    });
  }

  private begin(event: PointerEvent): void {
    const pixel = pixelOf(event);
    this.down.set(event.pointerId, pixel);
    const place = this.session.camera.placeOf(pixel);
    this.press = { pixel, place, button: event.button, dragging: this.down.size > 1 };
  }

  private move(event: PointerEvent): void {
    const { session, press } = this;
    const [pixel, before] = [pixelOf(event), this.down.get(event.pointerId)];
    const touch = event.pointerType === "touch";
    if (!touch) session.mouse = pixel;
    if (!press || !before) return;
    this.down.set(event.pointerId, pixel);
    press.dragging ||= distance(pixel, press.pixel) > DRAG_PIXELS * (touch ? 2 : 1);
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      session.camera.zoom(distance(pixel, other) / Math.max(distance(before, other), 1), other);
    } else if (press.dragging && (touch || press.button === MIDDLE)) {
      session.camera.scroll(before.x - pixel.x, before.y - pixel.y);
    } else if (press.dragging && press.button === LEFT && !session.orders.aim) {
      session.dragged = { from: press.place, to: session.camera.placeOf(pixel) };
    }
  }

  private end(event: PointerEvent, completed: boolean): void {
    const { session, press } = this;
    const touch = event.pointerType === "touch";
    if (completed && session.dragged) {
      session.selection.selectBox(session.dragged, event.shiftKey);
    } else if (completed && press && press.button !== MIDDLE && !(touch && press.dragging)) {
      this.click(event, touch);
    }
    session.dragged = undefined;
    this.down.delete(event.pointerId);
    if (this.down.size === 0) this.press = undefined;
  }

  private pick(event: MouseEvent, reach: number) {
    const { camera, game } = this.session;
    const place = camera.placeOf(pixelOf(event));
    return { place, unit: game.unitAt(place, reach / camera.scale) };
  }

  private click(event: PointerEvent, touch: boolean): void {
    const { selection, orders, hero } = this.session;
    const { place, unit } = this.pick(event, touch ? REACH_PIXELS.finger : REACH_PIXELS.mouse);
    // A finger has no right button, so it orders unless it is on one of the player's own.
    const tapOrders = touch && selection.own.length > 0 && !hero.id && !isOwn(unit?.flags ?? 0);
    if (orders.aim) {
      const { aim } = orders;
      const done = event.button === RIGHT || orders.give(aim, place, unit, event.shiftKey);
      if (done && !(event.shiftKey && aim.kind === OrderKind.BUILD)) orders.aim = undefined;
    } else if (event.button === RIGHT || tapOrders) {
      orders.giveDefault(place, unit, event.shiftKey);
    } else if (!event.shiftKey) {
      selection.select(unit ? [unit.id] : []);
    } else if (unit) {
      selection.toggle(unit.id);
    }
  }

  private selectAlike(event: MouseEvent): void {
    const { camera, selection } = this.session;
    const { unit } = this.pick(event, REACH_PIXELS.mouse);
    if (!unit || !isOwn(unit.flags)) return;
    const { x, y, width, height } = camera.bounds;
    const view = { from: { x, y }, to: { x: x + width, y: y + height } };
    selection.selectBox(view, event.shiftKey, unit.type);
  }
}
