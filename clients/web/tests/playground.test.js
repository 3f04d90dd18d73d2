import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { demos } from "muster-client/demos";
import { FIELD, PHONE, button, click, hostStatically, muster, open, picture } from "./harness.js";
import { scratch, see, until } from "./harness.js";

const DUEL = `{
  "map": {"size": [40, 20]},
  "teams": [{"name": "blue", "seats": 1, "gold": 7}, {"name": "red"}],
  "units": [
    {"name": "watch", "type": "knight", "team": "red", "at": [20.5, 10.5]},
    {"type": "dummy", "team": "blue", "at": [23.5, 10.5]}
  ]
}`;

const openPlayground = async (t, device) =>
  open(t, `${await hostStatically(t)}#playground`, device);
const tick = async (page) => Number((await page.getByText(/^tick \d+$/).innerText()).slice(5));
const choose = (page, paths) => page.locator("input[type=file]").setInputFiles(paths);

async function retype(page, text) {
  await page.getByRole("textbox").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function download(page, name) {
  const [arrived] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = scratch()(arrived.suggestedFilename());
  await arrived.saveAs(path);
  return path;
}

test("every demo runs from a static host", async (t) => {
  const page = await openPlayground(t);
  await page.getByLabel("Scenario").waitFor();
  const names = await page.getByLabel("Scenario").getByRole("option").allInnerTexts();
  assert.ok(names.length >= 6);
  for (const demo of names) {
    await page.getByLabel("Scenario").selectOption(demo);
    await page.getByRole("textbox", { name: demo }).waitFor();
    await page.getByLabel("Speed").selectOption("4×");
    await until(async () => (await tick(page)) > 200, demo);
    assert.equal(await page.getByLabel("Problems").innerText(), "");
    await picture(page, `demo-${demo}`);
  }
});

test("a scenario is edited, run, stepped, inspected, downloaded and kept", async (t) => {
  const page = await openPlayground(t);
  await button(page, "Pause").click();
  await retype(page, DUEL.replace('"knight"', '"knigt"'));
  await see(page.getByLabel("Problems"), /\.json:5 .*knigt/);
  assert.match(await page.locator(".cm-lintRange-error").first().innerText(), /watch/);
  await picture(page, "mistake");

  await retype(page, DUEL);
  await see(page, "gold 7");
  assert.equal(await page.getByLabel("Problems").innerText(), "");
  assert.equal(await tick(page), 0);
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("End");
  await page.keyboard.type('\n"tick');
  await see(page, "Ticks a second.");
  await picture(page, "completion");
  await page.getByRole("option", { name: "tick_rate" }).click();
  await see(page.getByRole("textbox"), '"tick_rate": 30,');
  await page.getByText('"teams"').hover();
  await see(page, "Hostile to each other");

  const edited = DUEL.replace('"gold": 7', '"gold": 8');
  await retype(page, edited);
  await see(page, "gold 8");
  await click(page, [20.5, 10.5]);
  await see(page.getByLabel("Inspector"), "watch");
  await button(page, "Step").click({ modifiers: ["Shift"] });
  await until(async () => (await tick(page)) === 10);
  await see(page.getByLabel("Inspector"), /^dummy \d+$/);
  await see(page.getByLabel("Inspector"), "Because");
  await picture(page, "inspector");

  assert.equal(readFileSync(await download(page, "Download"), "utf8"), edited);
  const summary = JSON.parse(muster("sim", await download(page, "Save"), "--seconds=1", "--json"));
  assert.equal(summary.teams.blue.gold, 8);

  await page.reload();
  await see(page, "gold 8");
  assert.equal(readFileSync(await download(page, "Download"), "utf8"), edited);
  await button(page, "Step").click();
  await button(page, "Restart").click();
  await until(async () => (await tick(page)) === 0);
  await button(page, "Reset").click();
  await page.getByText("gold 8", { exact: true }).waitFor({ state: "detached" });
  assert.notEqual(readFileSync(await download(page, "Download"), "utf8"), edited);
});

test("a demo's script is edited, and its mistakes are shown at their lines", async (t) => {
  const page = await openPlayground(t);
  const problems = page.getByLabel("Problems");
  await page.getByLabel("Scenario").selectOption("brawl");
  await button(page, "brawl.lua").click();
  await page.getByRole("textbox", { name: "brawl.lua" }).click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("muster.sa");
  await page.getByRole("option", { name: "muster.say" }).waitFor();
  await see(problems, /brawl\.lua:\d/);
  await picture(page, "script");

  const { "brawl.lua": script } = demos.brawl;
  const paced = (body) => `${script}function pace() ${body} end`;
  await retype(page, paced('muster.say{text = "Paced by " .. 6 * 7}'));
  await see(page.getByRole("status"), "Paced by 42");
  assert.equal(await problems.innerText(), "");

  await retype(page, paced("return state.nothing.more"));
  await see(
    problems,
    new RegExp(`brawl\\.lua:${script.split("\n").length} at tick \\d+: .*nothing`),
  );
  await picture(page, "script-error");
});

test("files open as people save them", async (t) => {
  const [page, file] = [await openPlayground(t), scratch()];
  const named = (team) => DUEL.replaceAll("blue", team);
  await choose(
    page,
    file("wide.json", Buffer.from(`\ufeff${named("bléu")}`.replaceAll("\n", "\r\n"), "utf16le")),
  );
  await see(page.getByLabel("Match"), "bléu");
  await choose(page, file("latin.json", Buffer.from(named("bléu"), "latin1")));
  await see(page, /latin\.json.*UTF-8/);
  await choose(page, file("picture.png", "nothing"));
  await see(page, "Choose a scenario");

  const map = `type octile\nheight 20\nwidth 40\nmap\n${`${".".repeat(39)}@\n`.repeat(20)}`;
  const game = named("mapped").replace('"size": [40, 20]', '"file": "arena.map"');
  await choose(page, file("lonely.json", game));
  await see(page.getByLabel("Problems"), "arena.map");
  await choose(page, [file("arena.map", map), file("game.json", game)]);
  await see(page.getByLabel("Match"), "mapped");
  const zip = await download(page, "Download");
  assert.equal(strFromU8(unzipSync(readFileSync(zip))["arena.map"]), map);

  muster("sim", FIELD, "--seconds=100", "--save", file("late.save"));
  await choose(page, file("late.save"));
  await see(page, "gold 500");
  assert.ok((await tick(page)) >= 3000);
  await choose(page, zip);
  await see(page.getByLabel("Match"), "mapped");
  await picture(page, "files");
});

test("a phone shows one pane at a time", async (t) => {
  const page = await openPlayground(t, PHONE);
  await until(async () => (await tick(page)) > 30);
  await picture(page, "run");
  await button(page, "Edit").tap();
  await retype(page, DUEL.replace("size", "sise"));
  await see(page.getByLabel("Problems"), "sise");
  await picture(page, "edit");
  assert.ok(await page.getByLabel("Map").isHidden());
});
