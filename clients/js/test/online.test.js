import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { connect, OrderKind, State } from "../dist/index.js";
import { socketUrl } from "../dist/socket.js";
import { DUEL, muster, ownUnit, serve, temporaryFolder, until } from "./support.js";

function duel(t) {
  const path = join(temporaryFolder(t), "duel.json");
  writeFileSync(path, DUEL);
  return path;
}

async function settle(t, options) {
  const client = await connect(options);
  t.after(() => client.close());
  await until(() => client.status().state !== State.CONNECTING, client);
  return client;
}

async function walk(client, x) {
  await until(() => ownUnit(client), client);
  client.order({ kind: OrderKind.MOVE, units: [ownUnit(client).id], x, y: 2.5 });
  await until(() => Math.abs(ownUnit(client).x - x) < 0.5, client);
}

test("a player's order is obeyed, and closing frees the seat", async (t) => {
  const { address } = await serve(t, duel(t), "--web-port", "0");
  const first = await settle(t, { address, team: "blue" });
  await walk(first, 4.5);
  assert(first.status().bytesReceived > 0 && first.status().roundTripMs > 0);
  assert.equal((await settle(t, { address, team: "blue" })).status().reasonName, "match_full");

  const other = await settle(t, { address: `ws://${address}/ws`, team: "red" });
  await until(() => other.match().playerCount === 2, other);
  first.close();
  await until(() => other.match().playerCount === 1, other);
});

test("a sealed session is rejoined after the server restarts", async (t) => {
  const folder = temporaryFolder(t);
  const key = join(folder, "key");
  muster("token", "--new-key", "--key-file", key);
  const flags = [duel(t), "--key-file", key, "--state-folder", join(folder, "state"), "--web-port"];
  const server = await serve(t, ...flags, "0");
  const { address } = server;
  assert.equal((await settle(t, { address })).status().reasonName, "token_required");

  const token = muster("token", "--key-file", key, "--team", "red").trim();
  const client = await settle(t, { address, token });
  await walk(client, 68.5);
  await server.stop();
  await until(() => client.status().state === State.REJOINING, client);
  await serve(t, ...flags, server.port);
  await until(() => client.status().state === State.JOINED, client);
  await walk(client, 66.5);
});

test("an address that leads nowhere closes the client and says why", async (t) => {
  const server = await serve(t, "--web-port", "0");
  await server.stop();
  const gone = await settle(t, { address: server.address, connectTimeoutMs: 300 });
  assert.equal(gone.status().reasonText, `no server answers at ${server.address}`);
  assert.equal((await settle(t, { address: "not an address" })).status().reasonName, "bad_address");
});

test("addresses are completed as a page would expect", () => {
  const page = "https://game.example/play/index.html";
  for (const [address, url] of [
    ["", "wss://game.example/ws"],
    ["/eu/ws", "wss://game.example/eu/ws"],
    ["other.example:8080", "wss://other.example:8080/ws"],
    ["http://localhost:8080", "ws://localhost:8080/ws"],
    ["ws://[::1]:8080/game", "ws://[::1]:8080/game"],
  ]) {
    assert.equal(socketUrl(address, page).href, url);
  }
});
