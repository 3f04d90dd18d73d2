/** A scenario with its files: a demo or the user's own, kept in the browser as it is edited. */
import { strToU8, unzipSync, zipSync } from "fflate";
import * as store from "idb-keyval";
import { demos } from "muster-client/demos";

export type Files = Record<string, string | Uint8Array>;

export interface Project {
  id: string; // a demo's name, or else `main`, which has an extension
  main: string;
  files: Files;
}

const MOST_BYTES = 64 << 20;
const TEXT_FILES = /\.(jsonc?|tm[jx]|ts[jx]|t[jx]|map|lua|txt)$/i;
const database = store.createStore("muster-playground", "projects");

export const DEMOS = Object.keys(demos);

export const demoProject = (id: string): Project => ({
  id,
  main: Object.keys(demos[id])[0],
  files: demos[id],
});

export async function listOwnProjects(): Promise<string[]> {
  return (await store.keys<string>(database)).filter((id) => !DEMOS.includes(id));
}

export async function loadProject(id: string): Promise<Project> {
  const stored = await store.get<Project>(id, database);
  return stored ?? demoProject(DEMOS.includes(id) ? id : DEMOS[0]);
}

export const storeProject = (project: Project) => store.set(project.id, project, database);
export const forgetProject = (id: string) => store.del(id, database);

/** FileReader follows a byte order mark, which Blob.text does not. */
function decode(bytes: Uint8Array): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(new Blob([bytes.slice()]));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}

async function unpack(chosen: File[]): Promise<[string, Uint8Array][]> {
  let total = 0;
  const charge = (size: number) => {
    if ((total += size) > MOST_BYTES) throw new Error(`The files are over ${MOST_BYTES >> 20} MB.`);
    return size > 0;
  };
  const entries: [string, Uint8Array][] = [];
  for (const file of chosen) {
    charge(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const inside = /\.zip$/i.test(file.name)
      ? unzipSync(bytes, {
          filter: (entry) => !/(^|\/)\./.test(entry.name) && charge(entry.originalSize),
        })
      : { [file.name]: bytes };
    entries.push(...Object.entries(inside));
  }
  return entries;
}

function findMain(files: Files): string {
  const names = Object.keys(files);
  const hasTeams = (name: string) =>
    typeof files[name] === "string" && files[name].includes('"teams"');
  const main =
    names.find((name) => /(^|\/)game\.json$/i.test(name)) ??
    names.find(hasTeams) ??
    names.find((name) => /\.(jsonc?|save)$/i.test(name));
  if (!main) throw new Error("Choose a scenario with the files that it names, a zip, or a save.");
  return main;
}

export async function openProject(chosen: File[]): Promise<Project> {
  const files: Files = {};
  for (const [name, bytes] of await unpack(chosen)) {
    // Text in another encoding stays as it is, and the loader says what is wrong with it.
    const text = TEXT_FILES.test(name) ? await decode(bytes) : undefined;
    files[name] = text === undefined || text.includes("\ufffd") ? bytes : text;
  }
  const main = findMain(files);
  return { id: main, main, files };
}

export function download(name: string, data: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([data.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const baseName = ({ main }: Project): string => main.replace(/^.*\/|\.[^.]*$/g, "");

/** The one file, or else a zip of them all. */
export function downloadProject(project: Project): void {
  const entries = Object.entries(project.files);
  if (entries.length === 1) return download(...entries[0]);
  const bytes = entries.map(
    ([name, data]) => [name, typeof data === "string" ? strToU8(data) : data] as const,
  );
  download(`${baseName(project)}.zip`, zipSync(Object.fromEntries(bytes)));
}
