import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const program = (name) => join(process.env.MUSTER_BIN ?? join(root, "build/bin"), name);
export const muster = (...args) => execFileSync(program("muster"), args, { encoding: "utf8" });
export const sim = (...args) => JSON.parse(muster("sim", ...args, "--json"));
export const hex = (hash) => hash.toString(16).padStart(16, "0");

export const DUEL = JSON.stringify({
  map: { size: [80, 30] },
  teams: [
    { name: "blue", seats: 1, gold: 7 },
    { name: "red", seats: 1 },
  ],
  types: { pet: { base: "knight", user: { sprite: "кот" } } },
  routes: {
    edge: [
      [1.5, 9.5],
      [8.5, 9.5],
    ],
  },
  units: [
    { type: "pet", team: "blue", at: [2.5, 2.5] },
    { type: "knight", team: "red", at: [70.5, 2.5] },
  ],
});

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "muster-js-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function serve(t, ...args) {
  const server = spawn(program("muster"), ["serve", "--port", "0", "--threads", "1", ...args]);
  const exited = once(server, "exit");
  t.after(() => server.kill("SIGKILL"));
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  await until(
    () => /listening on/.test(log) && /web port at/.test(log),
    undefined,
    () => log,
  );
  const [, port] = /web port at http:\/\/[^:]+:(\d+)/.exec(log);
  return { port, address: `127.0.0.1:${port}`, stop: () => server.kill() && exited };
}

export async function until(isDone, client, explain = () => JSON.stringify(client?.status())) {
  for (const deadline = Date.now() + 30000; client?.update(), !isDone(); await sleep(10)) {
    assert(Date.now() < deadline, `${isDone} never held: ${explain()}`);
  }
}

export function ownUnit(client) {
  const { count, id, team } = client.units();
  return client.unit(id.find((_, i) => i < count && team[i] === client.match().team) ?? 0);
}
