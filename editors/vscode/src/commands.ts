// The commands of the palette. Each runs one kind of the server's code actions, or says why there is none.

import * as vscode from "vscode";
import { type CodeAction, CodeActionRequest, CodeActionResolveRequest, Command, type LanguageClient } from "vscode-languageclient/node";
import type { Server } from "./server";

export function fixAll(server: Server): Promise<void> {
  return runAction(server, "source.fixAll.tooldef", "This file has nothing that can be fixed safely in bulk.");
}

export function makeStrict(server: Server): Promise<void> {
  const hint = "In a tool file, put the cursor in a tool that is not strict yet, and whose provider has a strict mode.";
  return runAction(server, "refactor.rewrite.strict", hint, vscode.window.activeTextEditor?.selection.active);
}

export function convertFile(server: Server): Promise<void> {
  return runAction(server, "refactor.rewrite.convert", "Only a tool file that holds tools can be converted.");
}

async function runAction(server: Server, kind: string, ifNone: string, at = new vscode.Position(0, 0)): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const client = await server.running();
  const actions = document && client ? await actionsAt(client, document, at, kind) : [];
  if (!document || !client || actions.length === 0) {
    void vscode.window.showInformationMessage(`tooldef: ${ifNone}`);
    return;
  }
  const items = actions.map((action) => ({ label: action.title, action }));
  const chosen = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items);
  if (chosen) {
    await apply(client, document, chosen.action);
  }
}

async function actionsAt(client: LanguageClient, document: vscode.TextDocument, at: vscode.Position, kind: string): Promise<CodeAction[]> {
  const convert = client.code2ProtocolConverter;
  const offered = await client.sendRequest(CodeActionRequest.type, {
    textDocument: convert.asTextDocumentIdentifier(document),
    range: convert.asRange(new vscode.Range(at, at)),
    context: { diagnostics: [], only: [kind] },
  });
  return (offered ?? []).filter((action): action is CodeAction => !Command.is(action));
}

async function apply(client: LanguageClient, document: vscode.TextDocument, action: CodeAction): Promise<void> {
  const { version } = document;
  const { edit, command } = await client.sendRequest(CodeActionResolveRequest.type, action);
  if (edit) {
    const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
    if (document.version !== version || !(await vscode.workspace.applyEdit(converted))) {
      throw new Error("Nothing was changed, since the file was edited in the meantime.");
    }
  }
  if (command) {
    await vscode.commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
  }
}
