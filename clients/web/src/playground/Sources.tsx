import type { Problem } from "muster-client";
import { useState } from "preact/hooks";
import { Editor } from "./Editor";
import type { Project } from "./project";

interface Props {
  project: Project;
  problems: Problem[];
  onEdit: (project: Project) => void;
}

/** A project's files, and what the loader said of them. */
export function Sources({ project, problems, onEdit }: Props) {
  const [name, setName] = useState(project.main);
  const [shown, setShown] = useState<Problem>();
  const names = Object.keys(project.files);
  const content = project.files[name];

  const show = (problem: Problem) => {
    if (names.includes(problem.file)) setName(problem.file);
    setShown({ ...problem });
  };
  return (
    <>
      {names.length > 1 && (
        <div class="files">
          {names.map((each) => (
            <button aria-pressed={each === name} onClick={() => setName(each)}>
              {each}
            </button>
          ))}
        </div>
      )}
      {typeof content === "string" ? (
        <Editor
          key={name}
          name={name}
          initialText={content}
          problems={problems}
          shown={shown}
          onEdit={(text) => onEdit({ ...project, files: { ...project.files, [name]: text } })}
        />
      ) : (
        <p class="editor binary">{name} is not UTF-8 text, so it cannot be edited.</p>
      )}
      <ul class="problems" aria-label="Problems" aria-live="polite">
        {problems.map((problem) => (
          <li class={problem.severity}>
            <button onClick={() => show(problem)}>
              {problem.line > 0 && <b>{`${problem.file}:${problem.line}`}</b>} {problem.message}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
