import * as vscode from "vscode";

/** The editor's settings as the server reads them: keys of tooldef.json, where null or empty means unset. */
export interface ServerSettings {
  include: string[];
  discover: boolean;
  targets: string[];
  portable: boolean | null;
  rules: Record<string, string>;
  extendSafeFixes: string[];
}

export function serverSettings(): ServerSettings {
  const settings = vscode.workspace.getConfiguration("tooldef");
  return {
    include: settings.get("include", []),
    discover: settings.get("discover", true),
    targets: settings.get("targets", []),
    portable: settings.get("portable", null),
    rules: settings.get("rules", {}),
    extendSafeFixes: settings.get<boolean>("removeForbiddenKeywords") ? ["portable"] : [],
  };
}

/** VS Code withholds a workspace's own tooldef.path until it is trusted: see restrictedConfigurations. */
export function serverPath(context: vscode.ExtensionContext): string {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "bin/tooldef.exe" : "bin/tooldef");
  return vscode.workspace.getConfiguration("tooldef").get<string>("path", "") || bundled;
}
