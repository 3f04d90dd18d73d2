import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { demos } from "../dist/demos.js";
import * as kit from "../dist/index.js";
import { DUEL, hex, ownUnit, root, sim, temporaryFolder } from "./support.js";

const { check, connect, EventKind, openReplay, OrderKind, Role, State } = kit;

async function watch(name, files) {
  const client = await connect({ address: `local:${name}`, role: Role.SPECTATOR, files });
  assert(client.localStep(0), client.status().reasonText);
  return client;
}

function run(client, seconds) {
  assert(client.localStep(seconds * client.match().tickRate), client.status().reasonText);
  return client.localSave();
}

async function assertSameAsNative(t, scenario, client) {
  const [ours, theirs] = ["wasm.save", "native.save"].map((name) => join(temporaryFolder(t), name));
  const halfway = run(client, 10);
  const end = hex(run(client, 10).hash);
  assert.equal(hex(halfway.hash), sim(scenario, "--seconds", "10", "--save", theirs).hash);

  writeFileSync(ours, halfway.data);
  assert.equal(sim(ours, "--seconds", "10").hash, end);
  assert.equal(hex(run(await watch("a.save", { "a.save": readFileSync(theirs) }), 10).hash), end);
}

for (const [name, files] of Object.entries(demos)) {
  test(`${name} has the native hash, and its saves cross both ways`, async (t) => {
    await assertSameAsNative(t, name, await watch(Object.keys(files)[0], files));
    assert.equal(hex(run(await watch(name), 1).hash), sim(name, "--seconds", "1").hash);
  });
}

const scenes = join(root, "tests/determinism/scenes");
for (const name of readdirSync(scenes).filter((file) => file.endsWith(".json"))) {
  test(`${name}, read from disk, has the native hash`, async (t) => {
    await assertSameAsNative(t, join(scenes, name), await watch(join(scenes, name)));
  });
}

test("a worker gathers, and builds with what it brought", async () => {
  const client = await connect({ address: `local:${join(root, "tests/e2e/kits/village.json")}` });
  client.localStep(0);
  const { id, type } = client.units();
  const peon = client.unit(id.find((_, i) => client.type(type[i]).name === "peon"));
  const { gathers, builds } = client.economy(peon.type);
  const [wood, farm] = [gathers[0].index, builds[0]];
  assert.deepEqual([client.var(wood).name, client.type(farm).name], ["wood", "farm"]);
  assert.deepEqual(client.lack(farm), { refusal: kit.RefusalCode.CANNOT_PAY, index: wood });

  const kind = client.workOrder(peon.id, 0, 8.5, 0.5);
  client.order({ kind, units: [peon.id], x: 8.5, y: 0.5 });
  client.localStep(70);
  assert.deepEqual(client.details(peon.id).loads, [{ index: wood, amount: 7 }]);
  client.localStep(80);
  assert.equal(client.lack(farm), undefined);
  client.order({ kind: OrderKind.BUILD, units: [peon.id], type: farm, x: 4.5, y: 2.5 });
  client.localStep(180);
  assert.equal(client.teamDetails(0, 0).supplies[0].amount, 4);
});

test("definitions, units, orders, events and the inspector come through", async () => {
  const client = await connect({ address: "local:a", files: { a: DUEL }, name: "Zoë" });
  client.localStep(0);
  const pet = ownUnit(client);
  assert.deepEqual([pet.x, pet.y, client.units().count], [2.5, 2.5, 2]);
  assert.deepEqual(JSON.parse(client.type(pet.type).user), { sprite: "кот" });
  assert.deepEqual([client.team(0).gold, client.team(0).lives], [7, undefined]);
  assert.deepEqual([client.team(2), client.player(0).name], [undefined, "Zoë"]);
  assert.deepEqual(client.route(0).points, [1.5, 9.5, 8.5, 9.5]);
  assert.deepEqual([client.cells().length, client.fog()], [80 * 30, undefined]);

  client.order({ kind: OrderKind.MOVE, units: [pet.id], x: 20.5, y: 2.5 });
  client.order({ kind: OrderKind.MOVE, units: [pet.id], x: 20.5, y: 9.5, queue: true });
  const tag = client.order({ kind: OrderKind.SELL, units: [pet.id] });
  client.inspect(pet.id);
  client.localStep(30);
  assert(client.unit(pet.id).x > 3);
  assert.deepEqual(
    client.inspection().orders.map(({ y }) => y),
    [2.5, 9.5],
  );
  const refusal = client.events().find(({ kind }) => kind === EventKind.REFUSED);
  assert(refusal.other === tag && refusal.data.length > 0);

  client.close();
  client.close();
  assert.throws(() => client.units(), /closed/);
});

test("a mistake comes with its file and line", async () => {
  const text = '{"map": {"size": [9, 9]},\n"teams": [{"name": "blue"}],\n"sead": 1}';
  const [problem, ...others] = await check("levels/a.json", { "levels/a.json": text });
  assert.deepEqual([problem.file, problem.line, others], ["levels/a.json", 3, []]);
  assert.match(problem.message, /sead/);
  assert.deepEqual(await check("a.json", { "a.json": DUEL }), []);
  assert.deepEqual(
    await check("a.json", { "a.json": Buffer.from(`\ufeff${DUEL}`, "utf16le") }),
    [],
  );
});

test("so does a script's, once it happens", async () => {
  const scenario = {
    map: { size: [9, 9] },
    teams: [{ name: "blue" }],
    lua: "a.lua",
    script: [{ time: 1, do: "call", function: "fail" }],
  };
  const client = await watch("a.json", {
    "a.json": JSON.stringify(scenario),
    "a.lua": 'function fail()\n  error("on purpose")\nend',
  });
  assert.deepEqual(client.problems(), []);
  run(client, 2);
  const [{ file, line, message }] = client.problems();
  assert.deepEqual([file, line], ["a.lua", 2]);
  assert.match(message, /^at tick \d+: on purpose/);
});

test("a lack of memory closes the client, and nothing is thrown", async () => {
  const scenario = { map: { size: [2000, 2000] }, teams: [{ name: "blue" }] };
  const client = await connect({ address: "local:a", files: { a: JSON.stringify(scenario) } });
  const held = [];
  for (let at; (at = client.c.malloc(1 << 22));) held.push(at);
  client.c.free(held.pop());
  assert.equal(client.localStep(1), false);
  assert.deepEqual(
    [client.status().state, client.status().reasonName],
    [State.CLOSED, "out_of_memory"],
  );
  client.close();
});

test("the online library says that it cannot play offline, and a missing one what to do", async () => {
  const wasm = new URL("../dist/online.wasm", import.meta.url);
  assert.equal(
    (await connect({ address: "local:battle", wasm })).status().reasonName,
    "no_offline",
  );
  await assert.rejects(connect({ wasm: "nowhere.wasm" }), /nowhere\.wasm: serve that file/);
});

test("a replay plays from its bytes", async () => {
  const client = await openReplay(readFileSync(join(root, "tests/unit/fixtures/outpost.replay")));
  client.replaySeek(client.replay().lastTick);
  client.update(0);
  assert(client.match().tick > 0 && client.units().count > 0);
  assert.equal((await openReplay(new Uint8Array(9))).status().reasonName, "bad_replay");
});
