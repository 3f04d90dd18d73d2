// Sizes, and speed as a ratio to the native program's, taken in turn as processor time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { demos } from "../dist/demos.js";
import { connect, Role } from "../dist/index.js";
import { hex, program, root, temporaryFolder } from "./support.js";

const dist = join(root, "clients/js/dist");
const kilobytes = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;

for (const [name, most] of Object.entries({ online: 60, offline: 600 })) {
  test(`the ${name} client is at most ${most} kB gzipped`, (t) => {
    const options = { bundle: true, minify: true, format: "esm", write: false };
    const [script] = buildSync({ entryPoints: [join(dist, "index.js")], ...options }).outputFiles;
    const sizes = [readFileSync(join(dist, `${name}.wasm`)), script.contents].map(kilobytes);
    t.diagnostic(`${sizes[0]} kB of WebAssembly and ${sizes[1]} kB of minified script`);
    assert(sizes[0] + sizes[1] <= most);
  });
}

function runNative(scenario, seconds) {
  const command = [
    program("muster"),
    "sim",
    scenario,
    "--seconds",
    seconds,
    "--threads",
    "1",
    "--json",
  ];
  const timed = spawnSync("bash", ["-c", 'TIMEFORMAT="%3U %3S"; time "$@"', "-", ...command]);
  const [user, system] = String(timed.stderr).trim().split("\n").at(-1).split(" ").map(Number);
  return { time: user + system, ...JSON.parse(timed.stdout) };
}

/** This also sends and decodes a snapshot for each second, which the native run does not. */
async function runWasm(scenario, ticks) {
  const client = await connect({ address: `local:${scenario}`, role: Role.SPECTATOR });
  const before = process.cpuUsage();
  client.localStep(ticks);
  const { user, system } = process.cpuUsage(before);
  return { time: (user + system) / 1e6, hash: hex(client.localSave().hash) };
}

/** The best of three each, since the first is also compiled and the machine may be busy. */
async function compare(t, scenarios, seconds) {
  let [native, wasm] = [0, 0];
  for (const scenario of scenarios) {
    const [natives, wasms] = [[], []];
    for (let round = 0; round < 3; round++) {
      const theirs = runNative(scenario, seconds);
      const ours = await runWasm(scenario, theirs.ticks);
      assert.equal(ours.hash, theirs.hash);
      natives.push(theirs.time);
      wasms.push(ours.time);
    }
    native += Math.min(...natives);
    wasm += Math.min(...wasms);
  }
  t.diagnostic(`${(wasm / native).toFixed(2)} times the native ${native.toFixed(2)} s`);
  assert(wasm <= 3 * native);
}

test("the demos take at most 3 times the native time", (t) => compare(t, Object.keys(demos), 60));

test("so does a battle of 10,000", (t) => {
  const path = join(temporaryFolder(t), "battle.json");
  const army = (team, x) => ({
    name: team,
    team,
    type: "soldier",
    count: 5000,
    area: [x, 20, 60, 120],
  });
  const charge = (units, x) => ({ time: 0, do: "attack_move", units, to: [x, 80] });
  const scenario = {
    map: { size: [200, 160] },
    teams: [{ name: "blue" }, { name: "red" }],
    units: [army("blue", 20), army("red", 120)],
    script: [charge("blue", 180), charge("red", 20)],
  };
  writeFileSync(path, JSON.stringify(scenario));
  return compare(t, [path], 30);
});
