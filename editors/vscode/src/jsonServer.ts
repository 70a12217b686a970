// VS Code's own JSON server runs on tool files too. These drop our share of what both would show.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const trailingComma = 519;
const duplicateKey = 520;

/** Tells whether the JSON server reports the fault that one of our rules does. */
export function isReportedByJSONServer(rule: string, all: vscode.Diagnostic[]): boolean {
  const theirs = all.filter(({ source }) => source === "json" || source === "jsonc");
  switch (rule) {
    case "trailing-comma":
      return theirs.some(({ code }) => code === trailingComma);
    case "duplicate-key":
      return theirs.some(({ code }) => code === duplicateKey);
    case "syntax-error":
      return theirs.some(({ code }) => code !== trailingComma && code !== duplicateKey);
    default:
      return false;
  }
}

/** The JSON server lists every key, and so every parameter, but it knows the tools only by their numbers. */
export const provideDocumentSymbols: Middleware["provideDocumentSymbols"] = async (document, token, next) => {
  const tools = await next(document, token);
  return hasJSONServer(document) ? tools?.map((tool) => Object.assign(tool, { children: [] }) as vscode.DocumentSymbol) : tools;
};

/** The places for which the other providers are being asked. VS Code asks us again then. */
const asking = new Set<string>();

/** The JSON server offers the keys and values that stand elsewhere in the file. Ours stay where they also write the value. */
export const provideCompletionItem: Middleware["provideCompletionItem"] = async (document, position, context, token, next) => {
  const place = JSON.stringify([document.uri.toString(), document.version, position]);
  if (asking.delete(place)) {
    return [];
  }
  const answer = await next(document, position, context, token);
  const ours = Array.isArray(answer) ? answer : (answer?.items ?? []);
  if (ours.length === 0 || !hasJSONServer(document) || token.isCancellationRequested) {
    return ours;
  }
  asking.add(place);
  try {
    const { items } = await vscode.commands.executeCommand<vscode.CompletionList>("vscode.executeCompletionItemProvider", document.uri, position);
    const theirs = new Set(items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text).map(insertedText));
    return ours.filter((item) => !theirs.has(insertedText(item)));
  } finally {
    asking.delete(place);
  }
};

/** Returns what an item writes, less the quotes, commas and tab stops around it, which differ by provider. */
function insertedText({ insertText }: vscode.CompletionItem): string {
  const text = insertText instanceof vscode.SnippetString ? insertText.value : (insertText ?? "");
  return text.replace(/^[\s,"]+|([\s,"]|\$\d)+$/g, "");
}

function hasJSONServer({ languageId }: vscode.TextDocument): boolean {
  const isJSON = languageId === "json" || languageId === "jsonc";
  return isJSON && vscode.extensions.getExtension("vscode.json-language-features") !== undefined;
}
