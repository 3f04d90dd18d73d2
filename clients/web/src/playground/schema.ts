/** Completion and hover texts from the scenario's schema. Mistakes come from the real loader. */
import { autocompletion, snippet } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { EditorView, Tooltip } from "@codemirror/view";
import schema from "muster-client/scenario.schema.json";
import { TextDocument, getLanguageService } from "vscode-json-languageservice";
import type { CompletionItem, TextEdit } from "vscode-json-languageservice";

// With no request service, it fetches nothing that a file's $schema names.
const service = getLanguageService({});
service.configure({
  schemas: [{ uri: "scenario", fileMatch: ["*"], schema }],
});

function parse(state: EditorState, offset: number) {
  const text = state.doc.toString().replace('"$schema"', '"_schema"'); // it would replace ours
  const document = TextDocument.create("file:///scenario.json", "jsonc", 0, text);
  return [document, document.positionAt(offset), service.parseJSONDocument(document)] as const;
}

function toCompletion(item: CompletionItem, replacedAfter: number): Completion {
  const insert = snippet(
    (item.textEdit as TextEdit).newText.replace(/(?<!\\)\$(\d)/g, "$${$1}").replaceAll("\\$", "$"),
  );
  return {
    label: item.filterText ?? item.label,
    displayLabel: item.label,
    info: typeof item.documentation === "string" ? item.documentation : undefined,
    apply: (view, completion, from, to) => insert(view, completion, from, to + replacedAfter),
  };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/"[\w$]*|[a-z]+/)) return null;
  const [document, position, json] = parse(context.state, context.pos);
  const { items = [] } = (await service.doComplete(document, position, json)) ?? {};
  const range = (items.at(0)?.textEdit as TextEdit | undefined)?.range;
  if (!range) return null;
  const after = document.offsetAt(range.end) - context.pos;
  const options = items.map((item) => toCompletion(item, after));
  return { from: document.offsetAt(range.start), options };
}

async function explain(view: EditorView, offset: number): Promise<Tooltip | null> {
  const hover = await service.doHover(...parse(view.state, offset));
  const [markdown] = (hover?.contents ?? []) as string[];
  if (!markdown) return null;
  const textContent = markdown.replace(/\\(.)/g, "$1").replaceAll("&nbsp;", " ");
  const dom = Object.assign(document.createElement("p"), { textContent });
  return { pos: offset, above: true, create: () => ({ dom }) };
}

export const schemaHelp = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(explain),
];
