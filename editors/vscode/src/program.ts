import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type * as vscode from "vscode";
import { serverPath } from "./settings";

/** The program runs outside the workspace, so that a bare or relative name cannot resolve to one that the workspace holds. */
export function programOptions(context: vscode.ExtensionContext): { cwd: string } {
  return { cwd: context.extensionPath };
}

/** Runs tooldef to its end, and returns what it printed. */
export async function runProgram(context: vscode.ExtensionContext, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(serverPath(context), args, { ...programOptions(context), timeout: 30_000 });
  return stdout;
}
