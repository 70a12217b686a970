// Runs one scenario in real VS Code. editors/vscode_test.go provides the environment.

import { authoring } from "./authoring";
import { editing } from "./editing";
import { generated } from "./generated";
import { sources } from "./sources";
import { noTools, untrusted } from "./starting";
import { Workbench } from "./workbench";

const scenarios: Record<string, (code: Workbench) => Promise<void>> = { authoring, editing, generated, "no-tools": noTools, sources, untrusted };

async function main(name = ""): Promise<void> {
  const scenario = scenarios[name];
  if (!scenario) {
    throw new Error(`choose one of: ${Object.keys(scenarios).join(", ")}`);
  }
  const code = await Workbench.launch();
  try {
    await scenario(code);
  } catch (error) {
    console.error(await code.page.locator("body").innerText());
    throw error;
  } finally {
    await code.close();
  }
}

void main(process.argv[2]);
