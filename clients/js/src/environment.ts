/** What differs between a browser and Node. */
import type * as NodeCrypto from "node:crypto";
import type * as NodeFiles from "node:fs";

export interface Environment {
  WebSocket: typeof WebSocket;
  fillRandom(bytes: Uint8Array<ArrayBuffer>): void;
  download(url: URL): Promise<BufferSource>;
  /** Undefined unless it is a regular file that can be read. */
  readFile(path: string): Uint8Array | undefined;
  /** Where an address that is left out or relative starts from. */
  home: string;
}

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} answers ${response.status}`);
  return response.arrayBuffer();
}

/** By a name that bundlers cannot follow, since a browser has none of these. */
function importInNode<T>(name: string): Promise<T> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name) as Promise<T>;
}

async function nodeEnvironment(): Promise<Environment> {
  const files = await importInNode<typeof NodeFiles>("node:fs");
  const { randomFillSync } = await importInNode<typeof NodeCrypto>("node:crypto");
  const sockets = await importInNode<Pick<Environment, "WebSocket">>("ws");
  return {
    WebSocket: sockets.WebSocket,
    fillRandom: randomFillSync,
    download: async (url) =>
      url.protocol === "file:" ? new Uint8Array(files.readFileSync(url)) : download(url),
    readFile(path) {
      try {
        return files.statSync(path).isFile() ? files.readFileSync(path) : undefined;
      } catch {
        return undefined;
      }
    },
    home: `file://${process.cwd()}/`,
  };
}

export async function findEnvironment(): Promise<Environment> {
  if (!("location" in globalThis)) return nodeEnvironment();
  return {
    WebSocket,
    fillRandom: (bytes) => crypto.getRandomValues(bytes),
    download,
    readFile: () => undefined,
    home: location.href,
  };
}
