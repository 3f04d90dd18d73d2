/** Completion of `muster.` from the declarations that the Lua language server reads. */
import { autocompletion } from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import declarations from "../../../../docs/muster.d.lua?raw";

const FUNCTION = /((?:^---.*\n)*)^function (muster\.\w+)(\(.*\))/gm;

const options = [...declarations.matchAll(FUNCTION)].map(([, comments, label, detail]) => ({
  label,
  detail,
  info: comments.replace(/^---(@.*\n)?/gm, "").trim() || undefined,
}));

function complete(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/\bmuster\.\w*/);
  return typed && { from: typed.from, options };
}

export const luaHelp = autocompletion({ override: [complete], icons: false });
