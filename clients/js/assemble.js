// Adds to dist/ what is not TypeScript: the library, the licences, the schema and the demos.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname } from "node:path";

const root = "../..";
const demoFolder = `${root}/server/scenarios/demos`;

function readDemos() {
  const names = readdirSync(demoFolder).sort();
  const read = (name) => [name, readFileSync(`${demoFolder}/${name}`, "utf8")];
  const demos = names.filter((name) => extname(name) === ".json").map(read);
  return Object.fromEntries(
    demos.map(([scenario, text]) => {
      const others = names.filter((name) => text.includes(`"${name}"`)).map(read);
      return [
        scenario.slice(0, -".json".length),
        Object.fromEntries([[scenario, text], ...others]),
      ];
    }),
  );
}

for (const name of ["online.wasm", "offline.wasm"]) {
  cpSync(`${root}/build-wasm/bin/${name}`, `dist/${name}`);
}
cpSync(`${process.env.MUSTER_LIBRARIES}/wasm/licences`, "dist/licences", { recursive: true });
cpSync("/usr/share/doc/wasi-libc/copyright", "dist/licences/wasi-libc.txt");
cpSync(`${root}/LICENSE`, "dist/licences/muster.txt");
cpSync(`${root}/docs/scenario.schema.json`, "dist/scenario.schema.json");
writeFileSync("dist/demos.js", `export const demos = ${JSON.stringify(readDemos(), null, 2)};\n`);
writeFileSync(
  "dist/demos.d.ts",
  "/** Each demo's files, the scenario first. */\n" +
    "export declare const demos: Record<string, Record<string, string>>;\n",
);
