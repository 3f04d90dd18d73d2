import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";

/** The server sends FILE.gz where it finds one. */
const compress = {
  name: "compress",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css|wasm)$/.test(each))) {
      const path = resolve(dir, name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

const filesIn = (folder) => readdirSync(folder).map((name) => resolve(folder, name));

/** The licences of what is in a bundle must go with it. */
const licences = {
  name: "licences",
  generateBundle() {
    const modules = [...this.getModuleIds()];
    const packages = modules.flatMap(
      (id) => /^\/.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [],
    );
    const files = [...new Set(packages)]
      .flatMap(filesIn)
      .filter((path) => /\/licen[cs]e[^/]*$/i.test(path));
    if (modules.some((id) => id.includes("/js/dist/")))
      files.push(...filesIn("../js/dist/licences"));
    const title = (path) => path.replace(/.*(node_modules|licences)\//, "");
    const source = files
      .sort()
      .map((path) => `== ${title(path)}\n\n${readFileSync(path)}\n`)
      .join("");
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};

// The console is built apart, so that the web port serves none of it.
export default defineConfig(({ mode }) => {
  const name = mode === "console" ? "console" : "web";
  return {
    root: name === "console" ? "src/console" : ".",
    base: "./",
    plugins: [licences, compress],
    server: {
      fs: { allow: ["..", "../../docs"] },
      proxy: { "/ws": { target: "ws://127.0.0.1:7780", ws: true } },
    },
    build: {
      outDir: resolve(`../../build/share/muster/${name}`),
      emptyOutDir: true,
      assetsDir: "immutable",
      assetsInlineLimit: 0,
      target: "es2022",
      chunkSizeWarningLimit: 900,
    },
  };
});
