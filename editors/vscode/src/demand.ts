// Decides whether a window needs the server at all. Which files get findings is the server's own decision.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { serverSettings } from "./settings";

export const languages = ["json", "jsonc"];

export const wantedNames = "**/{*.tools.json,tooldef.json}";

/** Tells whether the document is a tool file by its name, or lies under a config that may include it. */
export function isWanted({ uri, languageId }: vscode.TextDocument): boolean {
  if (uri.scheme !== "file" || !languages.includes(languageId)) {
    return false;
  }
  return uri.path.endsWith(".tools.json") || hasConfigAbove(uri.fsPath);
}

export async function workspaceWantsServer(): Promise<boolean> {
  if (serverSettings().include.length > 0) {
    return true;
  }
  const found = await vscode.workspace.findFiles(wantedNames, "**/node_modules/**", 1);
  return found.length > 0;
}

function hasConfigAbove(file: string): boolean {
  const folder = path.dirname(file);
  return folder !== file && (existsSync(path.join(folder, "tooldef.json")) || hasConfigAbove(folder));
}
