/** Real servers on loopback, and Chromium. Set MUSTER_SCREENSHOTS to a folder to get pictures. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PATIENCE_MS = 60_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const FIELD = here("field.json");
export const VILLAGE = here("../../../tests/e2e/kits/village.json");
export const ADMIN_TOKEN = "a-token-for-the-tests";
export const MARKUP = "<img src=x onerror=alert(1)>";
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

export const program = (name) => here(`../../../build/bin/${name}`);
export const muster = (...words) => execFileSync(program("muster"), words, { encoding: "utf8" });

export async function until(condition, what = String(condition)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const result = await condition();
    if (result) return result;
  }
  assert.fail(`never: ${what}`);
}

/** Gives paths in a folder that lasts as long as the process, and writes `content` if there is any. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "muster-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export function start(t, name, ...words) {
  const env = { ...process.env, MUSTER_ADMIN_TOKEN: ADMIN_TOKEN };
  const child = spawn(program(name), words.map(String), { env });
  const exit = once(child, "exit");
  const stop = () => (child.kill(), exit);
  const started = { log: "", stop };
  child.stderr.on("data", (text) => (started.log += text));
  t.after(stop);
  return started;
}

export async function serve(t, ...words) {
  const server = start(
    t,
    "muster",
    "serve",
    "--port=0",
    "--web-port=0",
    "--admin-port=0",
    ...words,
  );
  const [, address] = await until(() => /listening on (\S+)/.exec(server.log));
  const [[, url], [, admin]] = [/web port at (\S+)/, /admin port at (\S+)/].map((pattern) =>
    pattern.exec(server.log),
  );
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const ask = async (path) => (await fetch(`${admin}/v1/matches${path}`, { headers })).json();
  return Object.assign(server, { address, url, admin, ask });
}

/** The plainest of hosts: in a subfolder, and with no type for .wasm. */
export async function hostStatically(t) {
  const host = createServer(({ url }, response) => {
    const name = url.replace("/some/folder/", "") || "index.html";
    try {
      const content = readFileSync(here(`../../../build/share/muster/web/${name}`));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "" }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${host.address().port}/some/folder/`;
}

/** The test fails if the page throws, runs an alert, breaks its policy or asks another host. */
export async function open(t, url, device = LAPTOP) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--enable-unsafe-swiftshader", "--no-proxy-server", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ ...device, ignoreHTTPSErrors: true });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "console",
    (line) => /Security Policy|GL_INVALID|WebGL: /.test(line.text()) && faults.push(line.text()),
  );
  page.on(
    "request",
    (asked) => new URL(asked.url()).origin === new URL(url).origin || faults.push(asked.url()),
  );
  page.on("dialog", (dialog) => {
    if (dialog.type() !== "confirm") faults.push(dialog.message());
    return dialog.accept();
  });
  t.after(async () => {
    await picture(page, `last/${t.name}`);
    await browser.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(limitFrames);
  await page.goto(url);
  return page;
}

/** Runs in the page. With no graphics card, drawing every frame would take all the processors. */
function limitFrames() {
  const request = requestAnimationFrame;
  window.framePauseMs = 150;
  window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), window.framePauseMs);
}

export async function picture(page, name) {
  const folder = process.env.MUSTER_SCREENSHOTS;
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${name} is too wide`);
  if (folder) await page.screenshot({ path: `${folder}/${name}-${page.viewportSize().width}.png` });
}

export const button = (page, name) => page.getByRole("button", { name }).first();
export const see = (scope, text) => scope.getByText(text).first().waitFor();

/** The pixel of a place, while the whole of a map of this size is shown. */
export async function pixelOf(page, [x, y], [width, height] = [40, 20]) {
  const box = await page.getByLabel("Map").boundingBox();
  const scale = Math.min(box.width / (width + 2), box.height / (height + 2));
  return [
    box.x + box.width / 2 + (x - width / 2) * scale,
    box.y + box.height / 2 + (y - height / 2) * scale,
  ];
}

export async function click(page, place, options) {
  await page.mouse.click(...(await pixelOf(page, place)), options);
}

export async function tap(page, place) {
  await page.touchscreen.tap(...(await pixelOf(page, place)));
}
