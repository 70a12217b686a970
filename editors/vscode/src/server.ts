import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { newClient } from "./client";
import { Findings } from "./findings";
import type { Pages } from "./pages";
import { runProgram } from "./program";
import { serverPath } from "./settings";

/** The window's one server process. Starts and stops take turns, so that no process is left behind. */
export class Server {
  /** Whether a start was asked for, even one that failed: a failure is shown once, not for every file. */
  wanted = false;
  private client: LanguageClient | undefined;
  private findings: Findings | undefined;
  private turn = Promise.resolve();
  private log: vscode.LogOutputChannel | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly pages: Pages,
  ) {}

  /** Returns the client once a start that is under way has ended, if the server runs. */
  async running(): Promise<LanguageClient | undefined> {
    await this.turn;
    return this.client;
  }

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
      this.findings?.dispose();
      await client?.dispose().catch((error: unknown) => this.log?.error(String(error)));
    }));
  }

  private async launch(): Promise<void> {
    const command = serverPath(this.context);
    this.log ??= vscode.window.createOutputChannel("tooldef", { log: true });
    try {
      // The client answers a missing or wrong program with retries and several pop-ups, none of which names the cause.
      const version = await runProgram(this.context, "version");
      this.log.info(`${command}: ${version.trim()}`);
      this.findings = new Findings();
      this.client = newClient(this.context, this.log, this.findings, this.pages);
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
