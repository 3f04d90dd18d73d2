import type { Session } from "../game/session";
import { BLACK, channels } from "./colours";
import { Effects } from "./effects";
import { Ground } from "./ground";
import { drawLanes, drawOverlays } from "./overlays";
import { Shapes } from "./shapes";
import { drawUnits } from "./units";

export class Renderer {
  private readonly gl: WebGL2RenderingContext;
  private readonly ground: Ground;
  private readonly shapes: Shapes;
  private readonly effects = new Effects();

  constructor(private readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This browser has no WebGL 2, which the page draws with.");
    const [red, green, blue] = channels(BLACK);
    gl.clearColor(red, green, blue, 1);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.gl = gl;
    this.ground = new Ground(gl);
    this.shapes = new Shapes(gl);
  }

  private resize({ width, height }: Session["camera"]["view"]): void {
    const { canvas } = this;
    const density = Math.min(devicePixelRatio, 2);
    const size = { width: Math.round(width * density), height: Math.round(height * density) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.gl.viewport(0, 0, size.width, size.height);
  }

  draw(session: Session): void {
    const { gl, shapes } = this;
    const { game, camera } = session;
    this.resize(camera.view);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!game.match) return;
    gl.disable(gl.BLEND);
    this.ground.draw(game, game.match, camera);
    gl.enable(gl.BLEND);
    drawLanes(shapes, session);
    drawUnits(shapes, session);
    this.effects.draw(shapes, game, game.match.shownTick);
    drawOverlays(shapes, session);
    shapes.draw(camera);
  }
}
