import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { languages } from "./demand";
import { serverPath, serverSettings } from "./settings";

/** The window's one server process. Starts and stops take turns, so that no process is left behind. */
export class Server {
  /** Whether a start was asked for, even one that failed: a failure is shown once, not for every file. */
  wanted = false;
  private client: LanguageClient | undefined;
  private turn = Promise.resolve();
  private log: vscode.LogOutputChannel | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {}

  start(): Promise<void> {
    return this.wanted ? this.turn : this.restart();
  }

  restart(): Promise<void> {
    this.wanted = true;
    return (this.turn = this.stop().then(() => this.launch()));
  }

  stop(): Promise<void> {
    return (this.turn = this.turn.then(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose().catch((error: unknown) => this.log?.error(String(error)));
    }));
  }

  private async launch(): Promise<void> {
    const command = serverPath(this.context);
    // Outside the workspace, so that a bare or relative name cannot resolve to a program that the workspace holds.
    const options = { cwd: this.context.extensionPath };
    this.log ??= vscode.window.createOutputChannel("tooldef", { log: true });
    try {
      // The client answers a missing or wrong program with retries and several pop-ups, none of which names the cause.
      const { stdout } = await promisify(execFile)(command, ["version"], { ...options, timeout: 30_000 });
      this.log.info(`${command}: ${stdout.trim()}`);
      this.client = new LanguageClient(
        "tooldef",
        { command, args: ["server"], options },
        {
          documentSelector: languages.map((language) => ({ scheme: "file", language })),
          outputChannel: this.log,
          initializationOptions: serverSettings,
          middleware: { workspace: { configuration: ({ items }) => items.map(serverSettings) } },
        },
      );
      await this.client.start();
    } catch (error) {
      this.client = undefined;
      void reportFailure(command, error);
    }
  }
}

async function reportFailure(command: string, error: unknown): Promise<void> {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === "ENOENT" ? "there is no such program" : message.trim();
  const choice = await vscode.window.showErrorMessage(
    `tooldef could not start "${command}": ${cause}. Correct the setting tooldef.path, or clear it to use the bundled server.`,
    "Open Setting",
  );
  if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "tooldef.path");
  }
}
