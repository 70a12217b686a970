import {
  CodeActionKind,
  CodeActionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type LanguageClient,
  type StaticFeature,
  type TextDocumentChangeRegistrationOptions,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";
import { sourceLanguages } from "./demand";

/**
 * Shows the server the text of source files, and takes only findings and quick-fixes for them.
 * With these languages in the client's selector, it would also stand in for their own completion, rename and actions on save.
 */
export function sourceFiles(client: LanguageClient): StaticFeature {
  const documentSelector = sourceLanguages.map((language) => ({ scheme: "file", language }));
  const registration = <T>(options: T): { id: string; registerOptions: T } => ({ id: "source files", registerOptions: options });
  return {
    initialize(): void {
      const changes: TextDocumentChangeRegistrationOptions = { documentSelector, syncKind: TextDocumentSyncKind.Incremental };
      const quickFixes = { documentSelector, codeActionKinds: [CodeActionKind.QuickFix], resolveProvider: true };
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration({ documentSelector }));
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration(changes));
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration({ documentSelector }));
      client.getFeature(CodeActionRequest.method).register(registration(quickFixes));
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}
