import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter, tags } from "@lezer/highlight";
import type { Problem } from "muster-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { luaHelp } from "./lua";
import { schemaHelp } from "./schema";

interface Props {
  /** Another file needs another key. */
  name: string;
  initialText: string;
  problems: Problem[];
  /** The cursor goes there whenever this changes. */
  shown: Problem | undefined;
  onEdit: (text: string) => void;
}

const BASICS = [
  lineNumbers(),
  lintGutter(),
  history(),
  closeBrackets(),
  bracketMatching(),
  highlightActiveLine(),
  syntaxHighlighting(classHighlighter),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  EditorView.darkTheme.of(true),
];

const JSON_LANGUAGE = StreamLanguage.define({
  ...json,
  tokenTable: { property: tags.propertyName },
});

function languageOf(name: string) {
  if (/\.jsonc?$/i.test(name)) return [JSON_LANGUAGE, schemaHelp];
  return /\.lua$/i.test(name) ? [StreamLanguage.define(lua), luaHelp] : [];
}

function toDiagnostic(text: Text, { line, severity, message }: Problem): Diagnostic {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  return { from: found.to - found.text.trimStart().length, to: found.to, severity, message };
}

export function Editor({ name, initialText, problems, shown, onEdit }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const edited = useRef(onEdit);
  edited.current = onEdit;

  useLayoutEffect(() => {
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: initialText,
      extensions: [
        BASICS,
        languageOf(name),
        EditorView.contentAttributes.of({ "aria-label": name }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) edited.current(state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const here = problems.filter(({ file }) => file === name);
    view.current.dispatch(
      setDiagnostics(
        state,
        here.map((each) => toDiagnostic(state.doc, each)),
      ),
    );
  }, [problems]);

  useLayoutEffect(() => {
    if (!view.current || shown?.file !== name) return;
    const anchor = toDiagnostic(view.current.state.doc, shown).from;
    view.current.dispatch({ selection: { anchor }, scrollIntoView: true });
    view.current.focus();
  }, [shown]);

  return <div class="editor" ref={parent} />;
}
