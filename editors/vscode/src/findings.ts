import * as vscode from "vscode";
import { isReportedByJSONServer } from "./jsonServer";
import { Pages } from "./pages";

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

interface FileFindings {
  all: vscode.Diagnostic[];
  /** The rules whose findings are left to the JSON server at present. */
  hidden: string;
  publish: Publish;
}

/** Shows one server's findings, each with a link to its rule, less those that the JSON server shows too. */
export class Findings implements vscode.Disposable {
  /** Has every file that the server has reported on, which it does for any open tool file. */
  private readonly files = new Map<string, FileFindings>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) {
        this.update(uri, { force: false });
      }
    }),
    vscode.window.onDidChangeActiveTextEditor(() => {
      this.updateContext();
    }),
  );

  receive(uri: vscode.Uri, all: vscode.Diagnostic[], publish: Publish): void {
    for (const finding of all) {
      const rule = ruleOf(finding);
      finding.code = { value: rule, target: Pages.ofRule(rule) };
    }
    const isNew = !this.files.has(uri.toString());
    this.files.set(uri.toString(), { all, hidden: "", publish });
    this.update(uri, { force: true });
    if (isNew) {
      this.updateContext();
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.files.clear();
    this.updateContext();
  }

  private update(uri: vscode.Uri, { force }: { force: boolean }): void {
    const file = this.files.get(uri.toString());
    if (!file) {
      return;
    }
    const everyones = vscode.languages.getDiagnostics(uri);
    const hidden = [...new Set(file.all.map(ruleOf))].filter((rule) => isReportedByJSONServer(rule, everyones));
    if (force || hidden.join() !== file.hidden) {
      file.hidden = hidden.join();
      const shown = file.all.filter((finding) => !hidden.includes(ruleOf(finding)));
      file.publish(uri, shown);
    }
  }

  /** Tells the key bindings of package.json whether the cursor is in a file with tools. */
  private updateContext(): void {
    const active = vscode.window.activeTextEditor?.document.uri.toString() ?? "";
    void vscode.commands.executeCommand("setContext", "tooldef.inToolFile", this.files.has(active));
  }
}

function ruleOf({ code }: vscode.Diagnostic): string {
  return String(typeof code === "object" ? code.value : code);
}
