import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { inWorkspace, read, step } from "./support";
import type { Workbench } from "./workbench";

export async function generated(code: Workbench): Promise<void> {
  code.configure({
    "editor.codeActionsOnSave": { "source.fixAll.tooldef": "explicit" },
    "tooldef.removeForbiddenKeywords": true,
  });
  await code.start();
  await code.page.locator(".markers-panel .monaco-list-row", { hasText: "tooldef" }).first().waitFor();

  const names = readdirSync(inWorkspace(".")).filter((name) => name.startsWith("generated-"));
  assert.notEqual(names.length, 0);
  for (const name of names) {
    await step(`saving removes the forbidden keywords from ${name}`, async () => {
      await code.open(name);
      await code.waitForJSONServer();
      await code.save();
      assert.equal(read(name), read(`expected/${name}.txt`));
    });
  }
}
