import * as vscode from "vscode";
import { runProgram } from "./program";

/** Read-only pages of plain text: the rules' explanations, and the reports of refactorings. */
export class Pages implements vscode.TextDocumentContentProvider {
  static readonly scheme = "tooldef";
  private readonly reports = new Map<string, string>();

  constructor(private readonly context: vscode.ExtensionContext) {}

  static ofRule(rule: string): vscode.Uri {
    return vscode.Uri.from({ scheme: Pages.scheme, path: `/rule/${rule}` });
  }

  /** Opens a report beside the file, which keeps the focus so that Undo reaches it. */
  async showReport(text: string): Promise<void> {
    const path = `/tooldef report ${String(this.reports.size + 1)}`;
    this.reports.set(path, text);
    const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false };
    await vscode.window.showTextDocument(vscode.Uri.from({ scheme: Pages.scheme, path }), options);
  }

  async provideTextDocumentContent({ path }: vscode.Uri): Promise<string> {
    const rule = /^\/rule\/(\w[\w-]*)$/.exec(path)?.[1];
    if (rule) {
      return runProgram(this.context, "rule", rule);
    }
    return this.reports.get(path) ?? "A report lasts until the window is closed or reloaded.";
  }
}
