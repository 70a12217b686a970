import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { eventually, inWorkspace, read, step, write } from "./support";
import type { Workbench } from "./workbench";

const fixOnSave = { "editor.codeActionsOnSave": { "source.fixAll.tooldef": "explicit" } };

export async function editing(code: Workbench): Promise<void> {
  const faulty = read("plain.json");
  const fixed = faulty.replace('"int"', '"integer"');
  const savesAs = (name: string, text: string): Promise<void> =>
    eventually(async () => {
      await code.save();
      assert.equal(read(name), text);
    });
  await code.start();

  await step("an unopened file has findings, and follows the disk", async () => {
    await code.expectProblem("unopened.tools.json", /unknown-type/);
    await eventually(async () => {
      // Written anew each time, since VS Code may not be watching the folder yet.
      write("deep/unopened.tools.json", fixed.replace('["days"]', '["day"]'));
      await code.page.locator(".markers-panel", { hasText: "undeclared-required" }).waitFor({ timeout: 5000 });
    });
    rmSync(inWorkspace("deep/unopened.tools.json"));
    await code.expectNoProblem("unopened.tools.json", /./);
  });

  await step("the squiggle is exact after an emoji", async () => {
    await code.open("emoji.tools.json");
    await code.expectSquiggle("emoji.tools.json", '"int"');
    assert.match(await code.page.locator('[id="status.editor.mode"]').innerText(), /JSON/);
  });

  await step("saving changes nothing", async () => {
    await code.save();
    assert.equal(read("emoji.tools.json"), faulty);
  });

  await step("a quick-fix applies after an emoji", async () => {
    await code.quickFix("emoji.tools.json", '"int"', "Change the type to integer");
    await code.expectNoProblem("emoji.tools.json", /unknown-type/);
    await savesAs("emoji.tools.json", fixed);
  });

  await step("the fix-all command fixes an included file", async () => {
    await code.open("claude-tools.json");
    await code.expectProblem("claude-tools.json", /unknown-type/);
    await code.command("tooldef: Fix All Safe Problems");
    await code.expectNoProblem("claude-tools.json", /unknown-type/);
    await savesAs("claude-tools.json", fixed);
  });

  await step("the JSON server still checks tool files", async () => {
    await code.expectProblem("twice.tools.json", /duplicate-key/);
    await code.open("twice.tools.json");
    await code.expectProblem("twice.tools.json", /Duplicate object key/);
    await code.expectNoProblem("twice.tools.json", /duplicate-key/);
  });

  await step("saving fixes once it is turned on", async () => {
    code.configure(fixOnSave);
    await code.open("save.tools.json");
    await savesAs("save.tools.json", fixed);
  });

  await step("JSON that nobody has claimed gets no edits on save", async () => {
    await code.open("plain.json");
    await code.expectProblem("plain.json", /unknown-type/);
    await code.save();
    assert.equal(read("plain.json"), faulty);
  });

  const weather = "weather.tools.json";
  const described = read(weather).replace('"get_weather",\n', '$&    "description": "Tells the weather",\n');
  await step("Add description selects the placeholder, and saving keeps additionalProperties", async () => {
    await code.open(weather);
    await code.quickFix(weather, '"get_weather"', "Add description");
    await code.expectProblem(weather, /placeholder-description/);
    await code.selected("TODO: describe this");
    await code.page.keyboard.insertText("Tells the weather");
    await code.save();
    assert.equal(read(weather), described);
  });

  await step("the checkbox removes additionalProperties on save", async () => {
    code.configure({ ...fixOnSave, "tooldef.removeForbiddenKeywords": true });
    await savesAs(weather, described.replace(',\n      "additionalProperties": false', ""));
  });

  await step("the restart command replaces the process", async () => {
    const [before] = code.serverProcesses();
    write("later.tools.json", faulty);
    await code.command("tooldef: Restart Server");
    await eventually(() => {
      const after = code.serverProcesses();
      assert.ok(before && after.length === 1 && after[0] !== before, `from ${String(before)} to ${after.join()}`);
    });
    await code.expectProblem("later.tools.json", /unknown-type/);
  });

  await step("Turn off this rule takes effect at once", async () => {
    await code.open("later.tools.json");
    await code.quickFix("later.tools.json", '"int"', "Turn off");
    await code.expectNoProblem("later.tools.json", /unknown-type/);
    await eventually(() => {
      assert.match(read("tooldef.json"), /"unknown-type": "off"/);
    });
  });

  await step("tooldef.json has a schema", async () => {
    await code.open("tooldef.json");
    await code.goTo("tooldef.json", '"include"', 2);
    await code.hover("Globs of files to check");
  });
}
