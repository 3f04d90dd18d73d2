// The tarball, as a game outside the checkout gets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import test from "node:test";

import { chromium } from "playwright-core";

import { root, serve, temporaryFolder } from "./support.js";

const GAME = `
import { connect, type Match, OrderKind, Phase } from "muster-client";
import { demos } from "muster-client/demos";

const client = await connect({ address: "local:towers.json", files: demos.towers });
client.localStep(5);
const match: Match | undefined = client.match();
const places: Float32Array = client.units().x;
// @ts-expect-error: an order has no such field
client.order({ kind: OrderKind.STOP, speed: places[0] });
console.log(match?.tick, match?.phase === Phase.RUNNING);
`;

function install(t) {
  const folder = temporaryFolder(t);
  const { version } = JSON.parse(readFileSync(join(root, "clients/js/package.json")));
  const run = (...command) =>
    execFileSync(command[0], command.slice(1), { cwd: folder, encoding: "utf8" });
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run("npm", "install", "--no-audit", join(root, `build/dist/muster-client-${version}.tgz`));
  return { folder, run };
}

/** The plainest of hosts, which does not know what .wasm is. */
async function serveFolder(t, folder) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(async (request, response) => {
    const path = join(folder, new URL(request.url, "http://localhost").pathname);
    const body = await readFile(path).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(path)] ?? "text/plain" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a TypeScript game compiles against it, and runs in Node", (t) => {
  const { folder, run } = install(t);
  writeFileSync(join(folder, "game.ts"), GAME);
  const tsc = join(root, "clients/js/node_modules/.bin/tsc");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "game.ts");
  assert.equal(run(process.execPath, "game.js"), "5 true\n");
});

test("its sample page plays in Chromium, offline and online", async (t) => {
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  t.after(() => browser.close());
  const site = await serveFolder(t, join(install(t).folder, "node_modules/muster-client"));
  const { address } = await serve(t, "--web-port", "0");
  for (const [query, library] of [
    ["", "offline.wasm"],
    [`?address=${address}`, "online.wasm"],
  ]) {
    const page = await browser.newPage();
    const [errors, fetched] = [[], []];
    page.on("pageerror", (error) => errors.push(error));
    page.on("request", (request) => fetched.push(request.url().split("/").at(-1)));
    await page.goto(`${site}/sample/index.html${query}`);
    await page.getByText(/Tick \d\d/).waitFor();
    await page.click("canvas");
    await page.getByText(/Tick \d\d\d/).waitFor();
    if (process.env.MUSTER_SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.MUSTER_SCREENSHOTS, `${library}.png`) });
    }
    assert.deepEqual(errors, []);
    assert.deepEqual(
      fetched.filter((name) => name.endsWith(".wasm")),
      [library],
    );
    await page.close();
  }
});

test("the manual's quick start draws the army, and a click moves it", async (t) => {
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  t.after(() => browser.close());
  const { folder } = install(t);
  const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
  writeFileSync(join(folder, "index.html"), /```html\n(.*?)```/s.exec(manual)[1]);
  const page = await browser.newPage();
  await page.goto(`${await serveFolder(t, folder)}/index.html`);
  const canvas = await page.locator("canvas").elementHandle();
  const hasBlue = ([canvas, ...area]) =>
    canvas
      .getContext("2d")
      .getImageData(...area)
      .data.some((value, i) => i % 4 === 2 && value === 255);
  await page.waitForFunction(hasBlue, [canvas, 0, 0, 450, 520]);
  const goal = [canvas, 120, 128, 60, 24];
  assert(!(await page.evaluate(hasBlue, goal)));
  await canvas.click({ position: { x: 150, y: 140 } });
  await page.waitForFunction(hasBlue, goal, { timeout: 120000 });
});
