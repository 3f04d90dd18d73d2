/** Starts the library, and gives it what it imports. Each client has an instance of its own. */
import { type Environment, findEnvironment } from "./environment.js";
import type { Functions } from "./generated.js";
import { Heap, type HeapExports } from "./heap.js";
import { Socket } from "./socket.js";

export interface Instance {
  c: Functions;
  heap: Heap;
}

interface Exports extends Functions, HeapExports {
  _initialize(): void;
  __indirect_function_table: WebAssembly.Table;
}

type Work = (...numbers: number[]) => void;
type Imports = Record<string, (...values: never[]) => unknown>;

const WASI_BAD_DESCRIPTOR = 8;
const modules = new Map<string, Promise<WebAssembly.Module>>();

/** A longjmp on its way: see common/escape.h. It is no Error, which would record the stack. */
class Escape {
  constructor(readonly target: number) {}
}

function escapeImports(exports: () => Exports): Imports {
  return {
    try(target: number, work: number, ...numbers: number[]) {
      try {
        (exports().__indirect_function_table.get(work) as Work)(...numbers);
      } catch (thrown) {
        if (!(thrown instanceof Escape && thrown.target === target)) throw thrown;
      }
    },
    throw(target: number) {
      throw new Escape(target); // eslint-disable-line @typescript-eslint/only-throw-error
    },
  };
}

function fileImports(heap: () => Heap, environment: Environment): Imports {
  let latest: Uint8Array | undefined;
  return {
    file_load(path: number) {
      latest = environment.readFile(heap().text(path));
      return latest?.length ?? -1;
    },
    file_take(to: number) {
      if (to && latest) heap().bytes(to).set(latest);
      latest = undefined;
    },
    wide_to_utf8: (at: number, size: number, width: number, isBigEndian: number, to: number) =>
      wideToUtf8(heap().bytes(at, size), width, isBigEndian !== 0, heap().bytes(to)),
  };
}

/** As platform/text.h says, except that it stops at the first broken character. */
function wideToUtf8(wide: Uint8Array, width: number, isBigEndian: boolean, to: Uint8Array): number {
  const view = new DataView(wide.buffer, wide.byteOffset, wide.length);
  let text = "";
  for (let at = 0; at + width <= wide.length; at += width) {
    const unit = width === 2 ? view.getUint16(at, !isBigEndian) : view.getUint32(at, !isBigEndian);
    text += String.fromCodePoint(unit > 0x10ffff ? 0xdfff : unit);
  }
  const [sound = ""] = text.split(/\p{Surrogate}/u, 1);
  let { written } = new TextEncoder().encodeInto(sound, to);
  if (sound.length < text.length) to[written++] = 0xff;
  return written;
}

function socketImports(heap: () => Heap, environment: Environment): Imports {
  let socket: Socket | undefined;
  return {
    socket_open(address: number) {
      try {
        socket = new Socket(heap().text(address), environment);
      } catch {
        socket = undefined;
      }
      return socket !== undefined;
    },
    socket_state: () => socket?.state,
    socket_backlog: () => socket?.backlog,
    socket_receive(to: number, capacity: number) {
      const message = socket?.receive();
      if (message && message.length <= capacity) heap().bytes(to).set(message);
      return message?.length ?? -1;
    },
    socket_send: (at: number, size: number) => socket?.send(heap().bytes(at, size).slice()),
    socket_close: (code: number) => socket?.close(code),
  };
}

/** The C library needs a clock and chance. It has no files or streams to do the rest with. */
function wasiImports(heap: () => Heap, environment: Environment): Imports {
  const known: Imports = {
    clock_time_get(_clock: number, _precision: bigint, to: number) {
      heap().view.setBigUint64(to, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    random_get(to: number, size: number) {
      environment.fillRandom(heap().bytes(to, size));
      return 0;
    },
  };
  return new Proxy(known, { get: (_, name: string) => known[name] ?? (() => WASI_BAD_DESCRIPTOR) });
}

function compile(url: URL, environment: Environment): Promise<WebAssembly.Module> {
  const module =
    modules.get(url.href) ??
    environment
      .download(url)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((cause: unknown) => {
        modules.delete(url.href);
        const advice = "serve that file beside the kit, or give its address as the option `wasm`";
        throw new Error(`Muster cannot load ${url.href}: ${advice}`, { cause });
      });
  modules.set(url.href, module);
  return module;
}

export async function instantiate(
  wasm: string | URL,
  readFile?: Environment["readFile"],
): Promise<Instance> {
  const found = await findEnvironment();
  const environment = readFile ? { ...found, readFile } : found;
  const module = await compile(new URL(wasm, environment.home), environment);
  const instance = await WebAssembly.instantiate(module, {
    host: {
      ...escapeImports(() => c),
      ...fileImports(() => heap, environment),
      ...socketImports(() => heap, environment),
    },
    wasi_snapshot_preview1: wasiImports(() => heap, environment),
  });
  const c = instance.exports as unknown as Exports;
  const heap: Heap = new Heap(c);
  c._initialize();
  return { c, heap };
}
