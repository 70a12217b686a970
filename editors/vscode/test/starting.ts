import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { eventually, inWorkspace, read, removeToolFiles, step, write } from "./support";
import type { Workbench } from "./workbench";

export async function noTools(code: Workbench): Promise<void> {
  removeToolFiles();
  await code.start();

  await step("no server runs without tool files", async () => {
    await code.waitForActivation();
    assert.deepEqual(code.serverProcesses(), []);
  });

  await step("the first tool file starts it, though no file was ever opened", async () => {
    await eventually(async () => {
      // Made anew each time, since VS Code may not be watching the folder yet.
      rmSync(inWorkspace("first.tools.json"), { force: true });
      await code.page.locator(".explorer-item", { hasText: "first.tools.json" }).waitFor({ state: "detached" });
      write("first.tools.json", read("plain.json"));
      await code.page.locator(".markers-panel", { hasText: "unknown-type" }).waitFor({ timeout: 15_000 });
    });
  });

  await step("settings apply at once", async () => {
    code.configure({ "tooldef.include": ["claude-tools.json"] });
    await code.expectProblem("claude-tools.json", /unknown-type/);
    code.configure({ "tooldef.rules": { "unknown-type": "off" } });
    await code.expectNoProblem("first.tools.json", /unknown-type/);
  });

  await step("a server that cannot start is reported", async () => {
    code.configure({ "tooldef.path": "/missing/tooldef" });
    const message = 'tooldef could not start "/missing/tooldef": there is no such program';
    await code.page.locator(".notification-toast", { hasText: message }).waitFor();
    assert.deepEqual(code.serverProcesses(), []);
  });
}

export async function untrusted(code: Workbench): Promise<void> {
  write("own-server", '#!/bin/sh\ntouch "$0.ran"\nexit 1\n', 0o755);
  code.configure({ "tooldef.path": inWorkspace("own-server") });
  await code.start({ trusted: false });

  await step("an untrusted workspace gets the bundled server, not its own", async () => {
    await code.expectProblem("emoji.tools.json", /unknown-type/);
    assert.ok(!existsSync(inWorkspace("own-server.ran")));
  });

  await step("trusting it switches to its own", async () => {
    await code.command("Workspaces: Manage Workspace Trust");
    await code.page.getByRole("button", { name: /^Trust/ }).first().click();
    await eventually(() => {
      assert.ok(existsSync(inWorkspace("own-server.ran")));
    });
  });
}
