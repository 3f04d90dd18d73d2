import * as api from "./generated.js";
import type { Heap } from "./heap.js";
import type { Instance } from "./instance.js";
import { parseProblem, type Problem } from "./problems.js";

/** Call `update` once a frame, then read the world and give orders. */
export class Client extends api.Calls {
  /** @internal */
  protected readonly c: api.Functions;
  /** @internal */
  protected readonly heap: Heap;
  #handle: number;
  #units = api.makeUnits(0);

  /** @internal */
  constructor({ c, heap }: Instance, handle: number) {
    super();
    if (!handle) throw new RangeError("Muster has run out of memory");
    this.c = c;
    this.heap = heap;
    this.#handle = handle;
  }

  /** @internal */
  protected get handle(): number {
    if (!this.#handle) throw new Error("this Muster client has been closed");
    return this.#handle;
  }

  /**
   * Sends, receives and moves the shown time on. `now` is in seconds. With OptionFlags.RAW, true
   * means that it stopped before a newer tick: call it again.
   */
  update(now = performance.now() / 1000): boolean {
    return this.c.muster_update(this.handle, now) !== 0;
  }

  /** Gives up the seat. Any other call throws afterwards. */
  close(): void {
    this.c.muster_close(this.#handle);
    this.#handle = 0;
  }

  /** As they are at the shown time, in no special order. The next call reuses the arrays. */
  units(): api.Units {
    const capacity = this.#units.id.length;
    const at = this.heap.reset().allocate(capacity * api.UNIT_SIZE);
    const count = this.c.muster_units(this.handle, at, capacity, api.UNIT_SIZE);
    if (count > capacity) {
      this.#units = api.makeUnits(Math.ceil(count * 1.5));
      return this.units();
    }
    this.#units.count = count;
    api.fillUnits(this.#units, this.heap.view, at);
    return this.#units;
  }

  unit(id: number): api.Unit | undefined {
    const at = this.heap.reset().allocate(api.UNIT_SIZE);
    const isKnown = this.c.muster_unit(this.handle, id, at, api.UNIT_SIZE);
    return isKnown ? api.readUnit(this.heap, at) : undefined;
  }

  /** Takes all that are due. Call it every frame. */
  events(): api.Event[] {
    const events = [];
    for (let event; (event = this.nextEvent());) events.push(event);
    return events;
  }

  /** Row by row, with a Cell in the low three bits. It is valid until the client's next call. */
  cells(): Uint8Array | undefined {
    return this.#grid(this.c.muster_cells(this.handle));
  }

  /** A terrain for each cell, or undefined if there is none. It lasts as long as `cells`. */
  terrain(): Uint8Array | undefined {
    return this.#grid(this.c.muster_terrain(this.handle));
  }

  /** A Fog for each cell, or undefined without fog. It is valid until the client's next call. */
  fog(): Uint8Array | undefined {
    return this.#grid(this.c.muster_fog(this.handle));
  }

  #grid(at: number): Uint8Array | undefined {
    const match = this.match();
    return at && match ? this.heap.bytes(at, match.width * match.height) : undefined;
  }

  /** Where a building would go. Its `refusal` is zero if nothing that the client knows forbids it. */
  canBuild(type: number, x: number, y: number): api.Site {
    const at = this.heap.reset().struct(api.SITE_SIZE);
    this.c.muster_can_build(this.handle, type, x, y, at);
    return api.readSite(this.heap, at);
  }

  /** A local match's mistake, or its warnings so far. */
  problems(): Problem[] {
    const { reasonName, reasonText } = this.status();
    if (reasonName === "bad_scenario") return [parseProblem("error", reasonText)];
    if (reasonName === "out_of_memory") {
      return [{ severity: "error", file: "", line: 0, message: reasonText }];
    }
    const warnings = this.local()?.warnings;
    return warnings ? warnings.split("\n").map((text) => parseProblem("warning", text)) : [];
  }
}
