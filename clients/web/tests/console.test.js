import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { ADMIN_TOKEN, FIELD, LAPTOP, MARKUP, PHONE, button, open, picture } from "./harness.js";
import { scratch, see, serve, start, until } from "./harness.js";

async function signIn(page, token) {
  await page.getByLabel("Admin token").fill(token);
  await button(page, "Sign in").click();
}

async function create(page, scenario, name) {
  await page.getByLabel("Scenario").fill(scenario);
  await page.getByLabel("Name").fill(name);
  await button(page, "Create").click();
}

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`the console creates, saves, kicks and ends on a ${name}`, async (t) => {
    const file = scratch();
    const server = await serve(t, FIELD, "--state-folder", file("state"));
    const page = await open(t, server.admin, device);
    await signIn(page, "not the token");
    await see(page, "That is not the admin token.");
    await picture(page, "sign-in");
    await signIn(page, ADMIN_TOKEN);

    await create(page, "nothing", "");
    await see(page.getByRole("status"), "nothing");
    const match = "a+b? <i>ö";
    await create(page, "towers", match);
    const row = page.getByRole("row", { name: match });
    start(t, "muster-bot", server.address, "--match", match, "--name", MARKUP, "--seconds=300");
    await button(row, "Players").click();
    await see(page.getByRole("table", { name: "Players" }), MARKUP);
    await see(page.getByLabel("Load"), /^1$/);
    await button(row, "Save").click();
    const [, saved] = / as (.*)\.$/.exec(await page.getByText(`Saved ${match}`).innerText());
    assert.ok(existsSync(saved));
    await picture(page, "console");

    await button(page, "Kick").click();
    await see(page, "Nobody is in it.");
    await page.reload();
    await button(row, "End").click();
    await until(async () => (await server.ask("")).matches.length === 1);
    await server.stop();
    await see(page, "The server does not answer");
    await button(page, "Sign out").click();
    await page.getByLabel("Admin token").waitFor();
  });
}
