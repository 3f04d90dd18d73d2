import type { Point } from "./game";

const MAX_SCALE = 96;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Places are cells, and pixels are CSS pixels from the view's top left. */
export class Camera {
  centre: Point = { x: 0, y: 0 };
  scale = 1; // pixels a cell
  view = { width: 1, height: 1 };
  followed = 0; // a unit
  private map = { width: 0, height: 0 };
  showsAll = true;

  /** Call it every frame. It shows the whole map until it is moved. */
  update(view: Camera["view"], map: Camera["map"]): void {
    this.showsAll ||= map.width !== this.map.width || map.height !== this.map.height;
    this.view = view;
    this.map = { width: map.width, height: map.height };
    if (this.showsAll) this.showAll();
  }

  private get fittingScale(): number {
    const { view, map } = this;
    return Math.min(view.width / (map.width + 2), view.height / (map.height + 2), MAX_SCALE);
  }

  showAll(): void {
    this.centre = { x: this.map.width / 2, y: this.map.height / 2 };
    this.scale = this.fittingScale;
    this.showsAll = true;
    this.followed = 0;
  }

  placeOf(pixel: Point): Point {
    return {
      x: this.centre.x + (pixel.x - this.view.width / 2) / this.scale,
      y: this.centre.y + (pixel.y - this.view.height / 2) / this.scale,
    };
  }

  get bounds() {
    const [width, height] = [this.view.width / this.scale, this.view.height / this.scale];
    return { ...this.placeOf({ x: 0, y: 0 }), width, height };
  }

  lookAt({ x, y }: Point): void {
    this.centre = { x: clamp(x, 0, this.map.width), y: clamp(y, 0, this.map.height) };
    this.showsAll = false;
  }

  scroll(dx: number, dy: number): void {
    this.lookAt({ x: this.centre.x + dx / this.scale, y: this.centre.y + dy / this.scale });
    this.followed = 0;
  }

  /** The place under `pixel` stays there. */
  zoom(factor: number, pixel: Point = { x: this.view.width / 2, y: this.view.height / 2 }): void {
    const before = this.placeOf(pixel);
    this.scale = clamp(this.scale * factor, this.fittingScale / 1.5, MAX_SCALE);
    const after = this.placeOf(pixel);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }
}
