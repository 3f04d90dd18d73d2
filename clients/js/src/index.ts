import { Client } from "./client.js";
import { Role } from "./enums.js";
import { type Options, putOptions } from "./generated.js";
import { instantiate } from "./instance.js";
import type { Problem } from "./problems.js";

export type * from "./generated.js";
export type { Client, Problem };
export * from "./enums.js";

/** By path, such as "maps/cave.tmx". */
export type Files = Record<string, string | Uint8Array>;

export interface ConnectOptions extends Partial<Options> {
  /** "wss://host/ws", "host:port" or "local:NAME". By default, the server of this page. */
  address?: string;
  /** For "local:": the scenario or save that it names, and the files that those refer to. */
  files?: Files;
  /** Where online.wasm is, or offline.wasm for "local:". By default, beside this module. */
  wasm?: string | URL;
}

// Spelled out, so that bundlers find the files.
const online = () => new URL("./online.wasm", import.meta.url);
const offline = () => new URL("./offline.wasm", import.meta.url);

/** Rejects only if the library cannot be loaded. Any other failure is in the client's status. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  const isLocal = options.address?.startsWith("local:");
  const instance = await instantiate(options.wasm ?? (isLocal ? offline() : online()));
  const client = new Client(
    instance,
    instance.c.muster_connect(putOptions(instance.heap, options)),
  );
  for (const [name, data] of Object.entries(options.files ?? {})) client.localAddFile(name, data);
  return client;
}

/** Plays the bytes of a replay file, with offline.wasm. */
export async function openReplay(replay: Uint8Array, wasm?: string | URL): Promise<Client> {
  const instance = await instantiate(wasm ?? offline(), () => replay);
  return new Client(instance, instance.c.muster_replay_open(instance.heap.putText("replay")));
}

/** Loads a scenario as `muster check` does. The list is empty if all is well. */
export async function check(name: string, files?: Files, wasm?: string | URL): Promise<Problem[]> {
  const client = await connect({ address: `local:${name}`, role: Role.SPECTATOR, files, wasm });
  client.localStep(0);
  const problems = client.problems();
  client.close();
  return problems;
}
