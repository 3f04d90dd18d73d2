import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FIELD, LAPTOP, MARKUP, PHONE, button, click, muster, open, picture } from "./harness.js";
import { VILLAGE, pixelOf, scratch, see, serve, start, tap, until } from "./harness.js";

const selection = (page) => page.getByLabel("Selection");

async function join(page, fields = {}, as = "Play") {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
  await button(page, as).click();
}

async function dragOver(page, from, to) {
  await page.mouse.move(...(await pixelOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)), { steps: 3 });
  await page.mouse.up();
}

test("a match is played and won beside an ENet bot", async (t) => {
  const trace = scratch()("bot.jsonl");
  const server = await serve(t, FIELD, "--debug");
  const bot = start(
    t,
    "muster-bot",
    server.address,
    "--team=red",
    "--idle",
    "--seconds=300",
    "--trace",
    trace,
  );
  const page = await open(t, `${server.url}/?team=blue`);
  await picture(page, "join");
  await join(page, { "Your name": MARKUP });
  await see(selection(page), "mana 80/100");
  assert.equal(await page.getByLabel("Goals").innerText(), "Destroy the target of red");
  assert.equal(await page.getByText("_turn").count(), 0);
  const clients = await until(async () => {
    const match = await server.ask("/field");
    return match.players === 2 && match.clients;
  });
  assert.equal(clients.find(({ team }) => team === "blue").name, MARKUP);

  await page.keyboard.down("s");
  await see(page, MARKUP);
  await page.keyboard.up("s");
  await page.mouse.move(...(await pixelOf(page, [34.5, 4.5])));
  await page.keyboard.press("1");
  await see(selection(page), "mana 50/100");
  await button(page, /frost \d+ s/).waitFor();
  await click(page, [34.5, 4.5]);
  await see(selection(page), "chill");

  await button(page, "tower 40 gold").click();
  await click(page, [22.5, 15.5]);
  await see(page, "gold 460");
  await page.keyboard.press("Escape");
  await button(page, "tower").click();
  await click(page, [4.5, 15.5]);
  await page.locator(".notice").waitFor();
  await click(page, [4.5, 15.5]);
  await button(page, "soldier 10 gold").click();
  await see(selection(page), "Training soldier");
  await picture(page, "building");

  await dragOver(page, [1, 1], [8, 8]);
  await see(selection(page), "6 selected");
  await click(page, [20, 3.5], { button: "right" });
  await see(page, "score 6");
  await picture(page, "army");
  await page.keyboard.press("a");
  await click(page, [34.5, 4.5]);
  await see(page, "Victory");
  await picture(page, "victory");

  await bot.stop();
  assert.match(readFileSync(trace, "utf8"), /"type": ?"tower"/);
});

test("a worker gathers, builds and is sent back to its site", async (t) => {
  const server = await serve(t, VILLAGE, "--set=types.farm.build_time=8");
  const page = await open(t, server.url);
  const at = async (place, options) =>
    page.mouse.click(...(await pixelOf(page, place, [10, 4])), options);
  await join(page);
  await button(page, "1 idle").click();
  await button(page, "Map").click();
  await page.locator('[title^="Not enough wood"]').waitFor();
  await at([8.5, 0.5], { button: "right" });
  await see(page, "wood 7");
  await button(page, "farm 7 wood").click();
  await at([5.5, 3.5]);
  await see(page, "wood 0");
  await button(page, "Stop").click();
  await button(page, "1 idle").waitFor();
  await picture(page, "site");
  await button(page, "Repair").click();
  await at([5.5, 3.5]);
  await see(page, "food 0/4");
});

test("a player with a token rejoins over TLS after a restart", async (t) => {
  const file = scratch();
  const [key, cert, certKey] = [file("key"), file("cert.pem"), file("key.pem")];
  muster("token", "--new-key", "--key-file", key);
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-out", cert, "-keyout", certKey], { stdio: "ignore" });
  const settings = [
    FIELD,
    "--key-file",
    key,
    "--state-folder",
    file("state"),
    "--web-cert",
    cert,
    "--web-key",
    certKey,
  ];
  const first = await serve(t, ...settings);
  const page = await open(t, first.url);
  await join(page);
  await see(page, "Could not join");
  await picture(page, "refused");
  await button(page, "Try again").click();
  await join(page, { token: muster("token", "--key-file", key, "--player=ana", "--team=blue") });
  await button(page, "tower").click();
  await click(page, [22.5, 15.5]);
  await see(page, "gold 460");

  await first.stop();
  await see(page, "Rejoining");
  await picture(page, "rejoining");
  const second = await serve(t, ...settings, "--web-port", new URL(first.url).port);
  await button(page, "tower").click();
  await click(page, [26.5, 15.5]);
  await see(page, "gold 420");
  assert.deepEqual(
    (await second.ask("/field")).clients.map(({ name }) => name),
    ["ana"],
  );
  await button(page, "Leave").click();
  await until(async () => (await second.ask("/field")).seats_taken === 0);
});

test("a phone waits in the lobby, and plays by touch", async (t) => {
  const waiting = readFileSync(FIELD, "utf8").replace('"map"', '"wait_for_ready": true, "map"');
  const server = await serve(t, scratch()("field.json", waiting));
  const page = await open(t, `${server.url}/?team=blue`, PHONE);
  await picture(page, "join");
  await join(page, { "Your name": MARKUP });
  await see(page.getByRole("alert"), MARKUP);
  await picture(page, "lobby");
  await button(page, "Ready").tap();

  await see(selection(page), "hero");
  const touches = await page.context().newCDPSession(page);
  const { x, y, width, height } = await page.locator(".stick").boundingBox();
  const touchPoints = [{ x: x + width / 2, y: y + height - 5 }];
  await touches.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await see(page.getByRole("status"), MARKUP);
  await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await picture(page, "hero");

  await button(page, "Map").tap();
  await button(page, "Army").tap();
  await button(page, "Patrol").waitFor();
  await tap(page, [20, 3.5]);
  await see(page, "score 6");
  await picture(page, "army");
  await tap(page, [34.5, 4.5]);
  await see(page, "Victory");
  await picture(page, "victory");
});

test("10,000 units are watched", async (t) => {
  const army = (team, x) => ({
    name: team,
    type: "soldier",
    team,
    count: 5000,
    area: [x, 10, 90, 100],
  });
  const scenario = {
    map: { size: [240, 120] },
    min_players: 0,
    teams: [{ name: "blue", seats: 1 }, { name: "red" }],
    units: [army("blue", 10), army("red", 140)],
    script: ["blue", "red"].map((units) => ({ time: 0, do: "attack_move", units, to: [120, 60] })),
  };
  const server = await serve(t, scratch()("crowd.json", JSON.stringify(scenario)));
  const page = await open(t, server.url, LAPTOP);
  await page.evaluate(watchDrawing);
  await join(page, {}, "Watch");
  await until(() => page.evaluate(() => window.drawing.fullFrames > 3));
  await picture(page, "crowd");

  // With no graphics card, filling the pixels would leave the script no time to show its cost.
  await page.evaluate(() => {
    window.drawing.skipped = true;
    window.framePauseMs = 0;
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const sample = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "TaskDuration").value;
    return { seconds, frames: await page.evaluate(() => window.drawing.frames) };
  };
  const before = await sample();
  await sleep(20_000);
  const after = await sample();
  const frames = after.frames - before.frames;
  const ms = (1000 * (after.seconds - before.seconds)) / frames;
  t.diagnostic(`${ms.toFixed(1)} ms of the main thread's CPU time in each of ${frames} frames`);
});

/** Runs in the page. A full frame draws at least 10,000 shapes, of six vertices each. */
function watchDrawing() {
  const drawing = (window.drawing = { frames: 0, fullFrames: 0, skipped: false });
  const gl = WebGL2RenderingContext.prototype;
  const { drawArrays } = gl;
  gl.drawArrays = function (mode, first, count) {
    drawing.frames += Number(mode === gl.TRIANGLES);
    drawing.fullFrames += Number(count >= 60_000);
    if (!drawing.skipped) drawArrays.call(this, mode, first, count);
  };
}
