import type { Problem } from "muster-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../shared/errors";
import * as projects from "./project";
import type { Project } from "./project";
import { Runner } from "./Runner";
import { Sources } from "./Sources";
import "./playground.css";

const LAST_PROJECT = "muster-project";

function useProject() {
  // `opened` counts the times that the files were replaced other than by typing.
  const [{ project, opened }, setState] = useState<{ project?: Project; opened: number }>({
    opened: 0,
  });
  const [own, setOwn] = useState<string[]>([]);
  const [failure, setFailure] = useState("");

  const show = (next: Project) => setState((last) => ({ project: next, opened: last.opened + 1 }));
  const attempt = (work: Promise<unknown>) =>
    void work.then(
      () => setFailure(""),
      (error) => setFailure(messageOf(error)),
    );
  const pick = async (id: string) => {
    show(await projects.loadProject(id));
    setOwn(await projects.listOwnProjects());
    localStorage.setItem(LAST_PROJECT, id);
  };
  const open = async (files: File[]) => {
    const next = await projects.openProject(files);
    if (own.includes(next.id) && !confirm(`Replace the ${next.id} that is kept here?`)) return;
    await projects.storeProject(next);
    await pick(next.id);
  };
  const edit = (next: Project) => {
    setState({ project: next, opened });
    attempt(
      projects.storeProject(next).catch((error) => {
        throw new Error(`This browser is not keeping your edits: ${messageOf(error)}`);
      }),
    );
  };
  useEffect(() => {
    const resume = async () => pick(localStorage.getItem(LAST_PROJECT) ?? projects.DEMOS[0]);
    resume().catch(() => show(projects.demoProject(projects.DEMOS[0]))); // it allows no storage
  }, []);

  return {
    project,
    opened,
    own,
    failure,
    edit,
    pick: (id: string) => attempt(pick(id)),
    open: (files: File[]) => attempt(open(files)),
    forget: (id: string) => attempt(projects.forgetProject(id).then(() => pick(id))),
  };
}

function Toolbar({ project, state }: { project: Project; state: ReturnType<typeof useProject> }) {
  const chooser = useRef<HTMLInputElement>(null);
  const isDemo = projects.DEMOS.includes(project.id);
  const discard = () => {
    const question = isDemo
      ? `Undo all edits to ${project.id}?`
      : `Remove ${project.id} from this browser?`;
    if (confirm(question)) state.forget(project.id);
  };
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    if (currentTarget.files?.length) state.open([...currentTarget.files]);
    currentTarget.value = "";
  };
  return (
    <div class="toolbar">
      <select
        aria-label="Scenario"
        value={project.id}
        onChange={({ currentTarget }) => state.pick(currentTarget.value)}
      >
        {[...projects.DEMOS, ...state.own].map((id) => (
          <option>{id}</option>
        ))}
      </select>
      <input type="file" multiple hidden ref={chooser} onChange={open} />
      <button onClick={() => chooser.current?.click()}>Open…</button>
      <button onClick={() => projects.downloadProject(project)}>Download</button>
      <button onClick={discard}>{isDemo ? "Reset" : "Remove"}</button>
    </div>
  );
}

export function Playground() {
  const state = useProject();
  const [problems, setProblems] = useState<Problem[]>([]);
  const [pane, setPane] = useState("Run"); // where there is room for only one
  const { project, opened, failure } = state;
  useEffect(() => setProblems([]), [opened]);
  if (!project) return null;
  return (
    <div class="playground" data-pane={pane}>
      <div class="panes">
        {["Edit", "Run"].map((name) => (
          <button aria-pressed={name === pane} onClick={() => setPane(name)}>
            {name}{" "}
            {name === "Edit" && problems.length > 0 && <b class="error">{problems.length}</b>}
          </button>
        ))}
      </div>
      <section class="sources" aria-label="Files">
        <Toolbar project={project} state={state} />
        {failure && (
          <p class="error" role="alert">
            {failure}
          </p>
        )}
        <Sources key={opened} project={project} problems={problems} onEdit={state.edit} />
      </section>
      <section class="runner" aria-label="Match">
        <Runner key={opened} project={project} onProblems={setProblems} />
      </section>
    </div>
  );
}
