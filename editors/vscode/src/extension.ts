import * as vscode from "vscode";
import { isWanted, wantedNames, workspaceWantsServer } from "./demand";
import { Server } from "./server";

let server: Server | undefined;

/** Runs for any JSON file, so the server starts only once there is something for it to check. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const tooldef = new Server(context);
  server = tooldef;

  const startFor = async (document: vscode.TextDocument): Promise<void> => {
    if (!tooldef.wanted && isWanted(document)) {
      await tooldef.start();
    }
  };
  const survey = async (): Promise<void> => {
    await Promise.all(vscode.workspace.textDocuments.map(startFor));
    if (!tooldef.wanted && (await workspaceWantsServer())) {
      await tooldef.start();
    }
  };
  const watcher = vscode.workspace.createFileSystemWatcher(wantedNames, false, true, true);

  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(() => tooldef.start()),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeWorkspaceFolders(survey),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (tooldef.wanted && change.affectsConfiguration("tooldef.path")) {
        await tooldef.restart();
      } else if (change.affectsConfiguration("tooldef.include")) {
        await survey();
      }
    }),
    vscode.commands.registerCommand("tooldef.restart", () => tooldef.restart()),
    vscode.commands.registerCommand("tooldef.fixAll", () =>
      vscode.commands.executeCommand("editor.action.codeAction", { kind: "source.fixAll.tooldef", apply: "first" }),
    ),
  );
  await survey();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
