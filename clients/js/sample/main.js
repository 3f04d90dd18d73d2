// With a bundler, import from "muster-client".
import { Cell, connect, OrderKind, State, UnitFlags } from "../dist/index.js";

const SCALE = 8;
const TEAM_COLOURS = ["#5aa9ff", "#ff6b5e", "#6bd98b", "#f2c94c"];

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const caption = document.querySelector("p");
const address = new URLSearchParams(location.search).get("address") ?? "local:battle";
const client = await connect({ address, name: "sample" });

function drawMap({ width, height }) {
  canvas.width = width * SCALE;
  canvas.height = height * SCALE;
  context.scale(SCALE, SCALE);
  context.fillStyle = "#252b33";
  context.fillRect(0, 0, width, height);
  context.fillStyle = "#59626e";
  client.cells().forEach((cell, index) => {
    if ((cell & 7) !== Cell.FLOOR) context.fillRect(index % width, Math.floor(index / width), 1, 1);
  });
}

function drawUnits(match) {
  const radii = Array.from({ length: match.typeCount }, (_, type) => client.type(type).radius);
  const { count, x, y, type, team, flags } = client.units();
  for (let i = 0; i < count; i++) {
    if (flags[i] & UnitFlags.DEAD) continue;
    context.fillStyle = TEAM_COLOURS[team[i] % TEAM_COLOURS.length];
    context.beginPath();
    context.arc(x[i], y[i], radii[type[i]], 0, 2 * Math.PI);
    context.fill();
  }
}

function frame(milliseconds) {
  client.update(milliseconds / 1000);
  client.events(); // a game would play its sounds and effects for these
  const status = client.status();
  const match = client.match();
  caption.textContent =
    status.state === State.JOINED
      ? `Tick ${match.tick}. Click to send your army there.`
      : status.reasonText || "Connecting";
  if (match) {
    drawMap(match);
    drawUnits(match);
  }
  requestAnimationFrame(frame);
}

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const cellsPerPixel = canvas.width / canvas.clientWidth / SCALE;
  const { count, id, flags } = client.units();
  client.order({
    kind: OrderKind.ATTACK_MOVE,
    units: id.filter((_, i) => i < count && flags[i] & UnitFlags.MINE),
    x: offsetX * cellsPerPixel,
    y: offsetY * cellsPerPixel,
  });
});

requestAnimationFrame(frame);
