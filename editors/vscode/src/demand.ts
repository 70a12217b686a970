// Decides whether a window needs the server at all. Which files get findings is the server's own decision.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { serverSettings } from "./settings";

export const jsonLanguages = ["json", "jsonc", "jsonl"];
export const sourceLanguages = ["python", "javascript", "javascriptreact", "typescript", "typescriptreact"];

export const wantedNames = "**/{*.tools.json,tooldef.json}";

/** Every tool has one of these keys. */
const schemaKey = /\b(input_schema|inputSchema|parameters(JsonSchema|_json_schema)?)["']?\s*[:=,}]/;

/** Tells whether the document is a tool file by its name, lies under a config that may include it, or may hold a tool. */
export function isWanted(document: vscode.TextDocument): boolean {
  const { uri, languageId } = document;
  if (!isReadable(document)) {
    return false;
  }
  const mayBeClaimed = jsonLanguages.includes(languageId) && pathMayBeClaimed(uri);
  return mayBeClaimed || schemaKey.test(document.getText());
}

/** Tells whether an edit may have added a tool. It reads only the lines that changed. */
export function mayAddTool({ document, contentChanges }: vscode.TextDocumentChangeEvent): boolean {
  const hasKey = ({ text, range }: vscode.TextDocumentContentChangeEvent): boolean => {
    const line = document.lineAt(Math.min(range.start.line, document.lineCount - 1));
    return schemaKey.test(text) || schemaKey.test(line.text);
  };
  return isReadable(document) && contentChanges.some(hasKey);
}

export async function windowWantsServer(): Promise<boolean> {
  if (vscode.workspace.textDocuments.some(isWanted) || serverSettings().include.length > 0) {
    return true;
  }
  const found = await vscode.workspace.findFiles(wantedNames, "**/node_modules/**", 1);
  return found.length > 0;
}

function isReadable({ uri, languageId }: vscode.TextDocument): boolean {
  return uri.scheme === "file" && [...jsonLanguages, ...sourceLanguages].includes(languageId);
}

function pathMayBeClaimed(uri: vscode.Uri): boolean {
  return uri.path.endsWith(".tools.json") || hasConfigAbove(uri.fsPath);
}

function hasConfigAbove(file: string): boolean {
  const folder = path.dirname(file);
  if (folder === file) {
    return false;
  }
  return existsSync(path.join(folder, "tooldef.json")) || hasConfigAbove(folder);
}
