// Writing tools by keyboard, with default settings and the built-in JSON server running.

import assert from "node:assert/strict";
import { eventually, read, removeToolFiles, step, write } from "./support";
import type { Workbench } from "./workbench";

const forecast = "Returns the forecast for the coming days, in degrees Celsius.";

export async function authoring(code: Workbench): Promise<void> {
  const tool = read("plain.json").replace('"int"', '"integer"').trim();
  const undescribed = tool.replace("get_forecast", "get_rain").replace(`  "description": "${forecast}",\n`, "");
  const titled = (_: unknown, i: number): object => ({ name: `t${String(i)}`, title: "T", description: forecast, inputSchema: { type: "object" } });
  removeToolFiles(); // the Problems panel draws only the rows that fit
  write("emoji.tools.json", read("plain.json"));
  write("empty.tools.json", "");
  write("second.tools.json", `[\n${tool},\n\n]\n`);
  write("describe.tools.json", `[\n${tool},\n${undescribed}\n]\n`);
  write("comma.tools.json", tool.replace('["days"]', '["days",]'));
  write("many.tools.json", JSON.stringify([...Array.from({ length: 12 }, titled), { name: "a.b", description: forecast, inputSchema: { type: "object" } }], null, 2));
  write("strict.tools.json", tool);
  write("kept.tools.json", tool.replace("get_forecast", "get_kept").replace('"integer"', '"integer", "default": 1'));
  write("tooldef.json", '{ "ignore": [{ "rule": "portable", "tool": "get_kept" }] }\n');
  await code.start();
  await code.expectProblem("emoji.tools.json", /unknown-type/);

  await templates(code);
  await oneOfEach(code);
  await explanations(code);
  await refactorings(code);
}

async function templates(code: Workbench): Promise<void> {
  const { keyboard } = code.page;
  /** Types the start of a text that the JSON server knows from the file, and presses Tab while it offers the rest. */
  const typeAndTab = async (typed: string, offered: string): Promise<void> => {
    await keyboard.type(typed);
    await code.suggestions(offered);
    await keyboard.press("Tab");
    await code.page.locator(".suggest-widget.visible").waitFor({ state: "hidden" });
  };

  await step("a template in an empty file takes the editor's indentation", async () => {
    await code.open("empty.tools.json");
    await code.acceptSuggestion("tool");
    await code.find("empty.tools.json", "tool_name");
    await code.save();
    assert.match(read("empty.tools.json"), /^\[\n {4}\{\n {8}"name"/);
  });

  await step("Tab in a template keeps what was typed", async () => {
    await code.open("second.tools.json");
    await code.goTo("second.tools.json", "\n]");
    await code.acceptSuggestion("tool");
    await code.selected("tool_name");
    await typeAndTab("get_fore", "get_forecast");
    await typeAndTab("Returns the", "Returns the forecast");
    await code.selected("parameter");
    await typeAndTab("day", "days");
    await code.selected("string");
    await typeAndTab("integer", "integer");
    await typeAndTab("Days", "Days ahead");
    await code.save();
    assert.deepEqual((JSON.parse(read("second.tools.json")) as unknown[])[1], {
      name: "get_fore",
      description: "Returns the",
      input_schema: { type: "object", properties: { day: { type: "integer", description: "Days" } }, required: ["day"] },
    });
  });

  await step("Tab after Add description keeps what was typed", async () => {
    await code.open("describe.tools.json");
    await code.quickFix("describe.tools.json", '"get_rain"', "Add description");
    await code.selected("TODO: describe this");
    await typeAndTab("Returns the", "Returns the forecast");
    await code.save();
    assert.match(read("describe.tools.json"), /"get_rain",\s+"description": "Returns the",/);
  });
}

async function oneOfEach(code: Workbench): Promise<void> {
  await step("a syntax error is shown once, by us only while the file is closed", async () => {
    await code.expectProblem("comma.tools.json", /trailing-comma/);
    await code.open("comma.tools.json");
    await code.expectProblem("comma.tools.json", /Trailing comma/);
    await code.expectNoProblem("comma.tools.json", /trailing-comma/);
  });

  await step("a value is suggested once", async () => {
    await code.open("describe.tools.json");
    await code.goTo("describe.tools.json", '"integer"', 1);
    const labels = await code.suggestions("boolean");
    assert.deepEqual(labels.filter((label) => label.includes("integer")), ['"integer"']);
    await code.page.keyboard.press("Escape");
  });

  await step("the outline has each tool and parameter once", async () => {
    await code.open("strict.tools.json");
    await eventually(async () => {
      assert.deepEqual(await code.symbols("get_forecast"), ["get_forecast"]);
      assert.deepEqual(await code.symbols("days"), ["days"]);
    });
  });
}

async function explanations(code: Workbench): Promise<void> {
  await step("the keyword hover keeps its columns apart", async () => {
    await code.goTo("strict.tools.json", '"required"', 2);
    assert.match(await (await code.hover("Taken by")).innerText(), /Anthropic\s\(target\)\s{3,}yes\s{3,}yes/);
  });

  await step("a finding's rule name opens its explanation", async () => {
    await code.open("emoji.tools.json");
    await code.goTo("emoji.tools.json", '"int"', 2);
    // VS Code draws the hover again when the last server has answered, with no sign of it beforehand.
    // A key press or a real click takes two steps, between which the link can be replaced.
    await (await code.hover("unknown-type")).getByRole("link", { name: "unknown-type" }).dispatchEvent("click");
    await code.find("unknown-type", "unknown-type: ");
  });
}

async function refactorings(code: Workbench): Promise<void> {
  await step("Fix All says when there is nothing to fix", async () => {
    await code.open("strict.tools.json");
    await code.command("tooldef: Fix All Safe Problems");
    await code.page.locator(".notification-toast", { hasText: "nothing that can be fixed safely" }).waitFor();
  });

  await step("a rename takes the ignore entry along", async () => {
    await code.open("kept.tools.json");
    await code.goTo("kept.tools.json", '"get_kept"', 2);
    await code.page.keyboard.press("F2");
    await code.page.locator(".rename-box input:focus").waitFor();
    await code.page.keyboard.insertText("get_fresh");
    await code.page.keyboard.press("Enter");
    await eventually(() => {
      assert.match(read("tooldef.json"), /"tool": "get_fresh"/);
    });
  });

  await step("Make Tool Strict reports its changes", async () => {
    await code.open("strict.tools.json");
    await code.goTo("strict.tools.json", '"days"', 1);
    await code.command("tooldef: Make Tool Strict");
    assert.match(await code.report(1), /Made "get_forecast" strict.*Changed.*additionalProperties/s);
    await code.save();
    assert.match(read("strict.tools.json"), /"strict": true/);
  });

  await step("Convert reports every loss, changes first", async () => {
    await code.open("many.tools.json");
    await code.command("tooldef: Convert File");
    await code.pick("Convert the file to Anthropic");
    const report = await code.report(2);
    assert.match(report, /Changed.*"a_b".*Dropped/s);
    assert.equal(report.match(/Tool "t\d+"/g)?.length, 12);
  });
}
