/** Reading and writing the memory of a WebAssembly instance. */

export interface HeapExports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(at: number): void;
}

type NumberArray = new (buffer: ArrayBuffer, at: number, count: number) => Iterable<number>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function toBytes(data: string | Uint8Array): Uint8Array {
  return typeof data === "string" ? encoder.encode(data) : data;
}

export function unlessNegative(value: number): number | undefined {
  return value < 0 ? undefined : value;
}

export class Heap {
  #exports: HeapExports;
  #view: DataView<ArrayBuffer>;
  #bytes: Uint8Array<ArrayBuffer>;
  #temporaries: number[] = [];

  constructor(exports: HeapExports) {
    this.#exports = exports;
    this.#view = new DataView(exports.memory.buffer);
    this.#bytes = new Uint8Array(exports.memory.buffer);
  }

  /** Any call into the library may grow the memory, which leaves older views of it empty. */
  get view(): DataView<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#view = new DataView(this.#exports.memory.buffer);
      this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    }
    return this.#view;
  }

  word(at: number): number {
    return this.view.getUint32(at, true);
  }

  setWord(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }

  /** A view, not a copy. */
  bytes(at: number, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view.buffer, at, size);
  }

  text(at: number): string {
    return at ? decoder.decode(this.bytes(at, this.bytes(at).indexOf(0))) : "";
  }

  numbers(Kind: NumberArray, at: number, count: number): number[] {
    return count ? Array.from(new Kind(this.view.buffer, at, count)) : [];
  }

  list<T>(read: (heap: Heap, at: number) => T, stride: number, at: number, count: number): T[] {
    return Array.from({ length: count }, (_, index) => read(this, at + index * stride));
  }

  /** Frees what the last call was given. */
  reset(): this {
    for (const at of this.#temporaries.splice(0)) this.#exports.free(at);
    return this;
  }

  /** This and the rest give memory that lasts until the next reset. */
  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.#exports.malloc(size + 1) : 0;
    if (!at) throw new RangeError("Muster has run out of memory");
    this.#temporaries.push(at);
    return at;
  }

  /** Zeroed, but for its `size`. */
  struct(size: number): number {
    const at = this.allocate(size);
    this.bytes(at, size).fill(0);
    this.setWord(at, size);
    return at;
  }

  /** A copy, with a NUL after it. */
  put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const at = this.allocate(byteLength);
    this.bytes(at).set(new Uint8Array(buffer, byteOffset, byteLength));
    this.view.setUint8(at + byteLength, 0);
    return at;
  }

  putText(text: string | undefined): number {
    return text === undefined ? 0 : this.put(encoder.encode(text));
  }
}
