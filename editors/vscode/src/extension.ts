import * as vscode from "vscode";
import { convertFile, fixAll, makeStrict } from "./commands";
import { isWanted, mayAddTool, wantedNames, windowWantsServer } from "./demand";
import { Pages } from "./pages";
import { Server } from "./server";

let server: Server | undefined;

/** Runs in every window, so the server starts only once there is something for it to check. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const pages = new Pages(context);
  const tooldef = new Server(context, pages);
  server = tooldef;

  const startIfWanted = async (): Promise<void> => {
    if (!tooldef.wanted && (await windowWantsServer())) {
      await tooldef.start();
    }
  };
  const watcher = vscode.workspace.createFileSystemWatcher(wantedNames, false, true, true);

  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(() => tooldef.start()),
    vscode.workspace.onDidOpenTextDocument(async (document) => {
      if (!tooldef.wanted && isWanted(document)) {
        await tooldef.start();
      }
    }),
    vscode.workspace.onDidChangeTextDocument(async (change) => {
      if (!tooldef.wanted && mayAddTool(change)) {
        await tooldef.start();
      }
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(startIfWanted),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (tooldef.wanted && change.affectsConfiguration("tooldef.path")) {
        await tooldef.restart();
      } else if (change.affectsConfiguration("tooldef.include")) {
        await startIfWanted();
      }
    }),
    vscode.workspace.registerTextDocumentContentProvider(Pages.scheme, pages),
    vscode.commands.registerCommand("tooldef.restart", () => tooldef.restart()),
    vscode.commands.registerCommand("tooldef.fixAll", () => fixAll(tooldef)),
    vscode.commands.registerCommand("tooldef.convert", () => convertFile(tooldef)),
    vscode.commands.registerCommand("tooldef.makeStrict", () => makeStrict(tooldef)),
  );
  await startIfWanted();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
