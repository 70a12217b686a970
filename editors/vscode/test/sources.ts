import assert from "node:assert/strict";
import { eventually, read, removeToolFiles, step } from "./support";
import type { Workbench } from "./workbench";

export async function sources(code: Workbench): Promise<void> {
  removeToolFiles();
  code.configure({ "editor.codeActionsOnSave": { "source.fixAll": "explicit" } });
  await code.start();

  await step("a source file with no tool starts no server", async () => {
    await code.open("other.py");
    await code.waitForActivation();
    assert.deepEqual(code.serverProcesses(), []);
  });

  const waitForTypeScript = async (): Promise<void> => {
    await code.goTo("server.ts", "tools =", 1);
    await code.hover("const tools");
    await code.page.keyboard.press("Escape");
  };
  for (const [name, faulty, fixed, waitForOwnServer] of [
    ["agent.py", "'int'", "'integer'", undefined],
    ["server.ts", '"int"', '"integer"', waitForTypeScript],
    ["plain.json", '"int"', '"integer"', () => code.waitForJSONServer()],
  ] as const) {
    const before = read(name);
    await step(`${name} gets a squiggle and a quick-fix, and nothing on save`, async () => {
      await code.open(name);
      await code.expectSquiggle(name, faulty);
      await waitForOwnServer?.();
      await code.save();
      assert.equal(read(name), before);
      await code.quickFix(name, faulty, "Change the type to integer");
      await code.expectNoProblem(name, /unknown-type/);
      await code.save();
      assert.equal(read(name), before.replace(faulty, fixed));
    });
  }

  await step("TypeScript keeps its own server", async () => {
    await code.open("server.ts");
    await waitForTypeScript();
    await code.goTo("server.ts", '"get_time"', 1);
    await eventually(async () => {
      assert.deepEqual(await code.symbols("tools"), ["tools"]);
    });
    assert.deepEqual(await code.symbols("get_time"), []);
  });
}
