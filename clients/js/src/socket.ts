/** A WebSocket that is polled, as wasm/link_web.c wants it. */
import type { Environment } from "./environment.js";

const DIALLING = 0;
const OPEN = 1;
const CLOSED_WITHOUT_CODE = 1005;
const UNRELIABLE_CHANNEL = 1;
const MAX_WAITING = 4096;

/** "host:port" and a page's own "https://host" both mean the /ws there. */
export function socketUrl(address: string, home: string): URL {
  const isBare = address !== "" && !address.includes("://") && !address.startsWith("/");
  const scheme = home.startsWith("https:") ? "wss" : "ws";
  const url = new URL(isBare ? `${scheme}://${address}` : address || "/", home);
  if (url.pathname === "/") url.pathname = "/ws";
  return new URL(url.href.replace(/^http/, "ws"));
}

export class Socket {
  /** DIALLING, OPEN, or the code that it was closed with. */
  state = DIALLING;
  #socket: WebSocket;
  #waiting: Uint8Array[] = [];

  constructor(address: string, environment: Environment) {
    const url = socketUrl(address, environment.home);
    if (!url.protocol.startsWith("ws")) throw new TypeError("not a WebSocket address");
    this.#socket = new environment.WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => (this.state = OPEN);
    this.#socket.onclose = ({ code }) => (this.state = code || CLOSED_WITHOUT_CODE);
    this.#socket.onerror = () => undefined; // a close follows, and Node throws if nobody listens
    this.#socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) this.#keep(new Uint8Array(data));
    };
  }

  /** A hidden tab gets no frames, and so may not read for hours. */
  #keep(message: Uint8Array): void {
    if (this.#waiting.length >= MAX_WAITING) {
      this.#waiting = this.#waiting.filter(([channel]) => channel !== UNRELIABLE_CHANNEL);
    }
    if (this.#waiting.push(message) > MAX_WAITING) this.#socket.close();
  }

  receive(): Uint8Array | undefined {
    return this.#waiting.shift();
  }

  /** The bytes that have yet to leave. */
  get backlog(): number {
    return this.#socket.bufferedAmount;
  }

  send(message: Uint8Array): void {
    if (this.#socket.readyState === OPEN) this.#socket.send(message);
  }

  close(code: number): void {
    this.#socket.close(code);
  }
}
