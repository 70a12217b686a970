import type * as vscode from "vscode";
import { LanguageClient, type Middleware, type StaticFeature } from "vscode-languageclient/node";
import { jsonLanguages } from "./demand";
import type { Findings } from "./findings";
import { provideCompletionItem, provideDocumentSymbols } from "./jsonServer";
import type { Pages } from "./pages";
import { programOptions } from "./program";
import { serverPath, serverSettings } from "./settings";
import { sourceFiles } from "./sourceFiles";

/** Tells the server to leave the rules' explanations out of its hovers. */
const linksRules: StaticFeature = {
  fillClientCapabilities(capabilities): void {
    capabilities.experimental = { tooldefLinksRules: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export function newClient(context: vscode.ExtensionContext, log: vscode.LogOutputChannel, findings: Findings, pages: Pages): LanguageClient {
  const middleware: Middleware = {
    workspace: { configuration: ({ items }) => items.map(serverSettings) },
    handleDiagnostics: findings.receive.bind(findings),
    provideCompletionItem,
    provideDocumentSymbols,
    executeCommand: (command, args: unknown[], next): unknown => {
      const [text] = args;
      const isLongReport = command === "tooldef.show" && typeof text === "string" && text.includes("\n");
      return isLongReport ? pages.showReport(text) : next(command, args);
    },
  };
  const client = new LanguageClient(
    "tooldef",
    { command: serverPath(context), args: ["server"], options: programOptions(context) },
    {
      documentSelector: jsonLanguages.map((language) => ({ scheme: "file", language })),
      outputChannel: log,
      initializationOptions: serverSettings,
      middleware,
    },
  );
  client.registerFeatures([linksRules, sourceFiles(client)]);
  return client;
}
