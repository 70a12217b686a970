import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { env, eventually, patience, read, write } from "./support";

const data = path.join(env("HOME"), "data");
const codeServer = [path.join(env("CODE_SERVER"), "out/node/entry.js"), "--user-data-dir", data];

const quietSettings = {
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
};

/** VS Code with the built extension installed, served by code-server and shown in headless Chromium. */
export class Workbench {
  private server: ChildProcess | undefined;

  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async launch(): Promise<Workbench> {
    process.env.EXTENSIONS_GALLERY = "{}";
    execFileSync(process.execPath, [...codeServer, "--install-extension", env("VSIX")]);
    const browser = await chromium.launch({ executablePath: env("CHROMIUM"), timeout: patience });
    const page = await browser.newPage({ viewport: { width: 1280, height: 1400 } });
    page.setDefaultTimeout(patience);
    write(path.join(data, "User/settings.json"), JSON.stringify(quietSettings));
    const code = new Workbench(browser, page);
    code.configure({});
    return code;
  }

  /** Opens the workspace, with the Problems panel showing. */
  async start({ trusted = true } = {}): Promise<void> {
    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const server = spawn(process.execPath, [...codeServer, ...flags, ...(trusted ? ["--disable-workspace-trust"] : [])]);
    this.server = server;
    let log = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk: Buffer) => (log += chunk.toString()));
    }
    const address = await eventually(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(log)?.[0] ?? assert.fail(log));
    await this.page.goto(`${address}?folder=${encodeURIComponent(env("WORKSPACE"))}`);
    await this.page.locator(".explorer-item", { hasText: "plain.json" }).waitFor();
    await this.page.locator('[id="status.problems"]').click();
    await this.page.locator(".markers-panel").waitFor();
  }

  async close(): Promise<void> {
    await this.browser.close();
    if (this.server?.kill()) {
      await once(this.server, "exit");
    }
  }

  /** Replaces the workspace's settings. They take effect a moment later. */
  configure(settings: object): void {
    write(".vscode/settings.json", JSON.stringify(settings));
  }

  editor(name: string): Locator {
    return this.page.locator(`.monaco-editor[data-uri$="/${name}"]`);
  }

  async open(name: string): Promise<void> {
    await this.page.getByRole("treeitem", { name, exact: true }).dblclick();
    await this.editor(name).and(this.page.locator(".focused")).waitFor();
  }

  async command(title: string): Promise<void> {
    await this.quickInput("F1", `>${title}`);
    await this.accept(title);
  }

  /** Chooses from the list that a command has opened. */
  async pick(title: string): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).waitFor();
    await this.page.locator(".quick-input-box input").fill(title);
    await this.accept(title);
  }

  private async quickInput(key: string, text: string): Promise<void> {
    await this.page.keyboard.press(key);
    await this.page.locator(".quick-input-box input:focus").fill(text);
  }

  private async accept(title: string): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: title }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async waitForActivation(): Promise<void> {
    await this.command("Developer: Show Running Extensions");
    await this.page.locator(".runtime-extensions-editor .extension", { hasText: /tooldef.*Activation: \d/s }).waitFor();
  }

  /** Waits for VS Code's own JSON server, which adds its status for the open file once it has started. */
  async waitForJSONServer(): Promise<void> {
    await this.page.locator('[id="status.languageStatus"]').waitFor();
  }

  /**
   * Saves the open file after a change that leaves its text as it was, so that there is a save to wait for.
   *
   * With code actions on save, wait for the file's language servers first: VS Code silently drops a save
   * if any server registers its code actions while that save is asking for them.
   */
  async save(): Promise<void> {
    const dirty = this.page.locator(".tab.active.dirty");
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Space");
    await this.page.keyboard.press("Backspace");
    await dirty.waitFor();
    await this.page.keyboard.press("Control+s");
    await dirty.waitFor({ state: "detached" });
  }

  /** Puts the cursor some characters into the first occurrence of a text in a saved file. */
  async goTo(name: string, text: string, into = 0): Promise<void> {
    assert.ok(read(name).includes(text), `${text} is not in ${name}`);
    const lines = read(name)
      .slice(0, read(name).indexOf(text) + into)
      .split("\n");
    const line = String(lines.length);
    await this.quickInput("Control+g", `:${line}:${String((lines.at(-1)?.length ?? 0) + 1)}`);
    await this.accept(line);
    await this.editor(name).and(this.page.locator(".focused")).waitFor();
  }

  /** Waits for a selection that is as long as a text. */
  async selected(text: string): Promise<void> {
    const status = new RegExp(`\\((${String(text.length)}|${String(2 * text.length)} characters) selected`);
    await this.page.locator('[id="status.editor.selection"]', { hasText: status }).waitFor();
  }

  /** Asks for suggestions until one holds a text, and returns all their labels. */
  suggestions(wanted: string): Promise<string[]> {
    const labels = this.page.locator(".suggest-widget.visible .monaco-list-row .label-name");
    return eventually(async () => {
      await this.page.keyboard.press("Control+Space");
      await labels.filter({ hasText: wanted }).first().waitFor({ timeout: 5000 });
      return labels.allInnerTexts();
    });
  }

  async acceptSuggestion(label: string): Promise<void> {
    await this.suggestions(label);
    await this.focusRow(".suggest-widget.visible", this.page.getByText(label, { exact: true }));
    await this.page.keyboard.press("Enter");
  }

  /** Moves down a list until the focused row holds an element. */
  private async focusRow(list: string, content: Locator): Promise<void> {
    const wanted = this.page.locator(`${list} .monaco-list-row.focused`).filter({ has: content });
    for (let rows = 0; (await wanted.count()) === 0; rows++) {
      assert.ok(rows < 50, `${list} has no such row`);
      await this.page.keyboard.press("ArrowDown");
    }
  }

  /** Opens the hover at the cursor, once it holds a text. */
  async hover(text: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+k");
      await this.page.keyboard.press("Control+i");
      await hover.waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Returns the entries of the file's outline that have a name. */
  async symbols(name: string): Promise<string[]> {
    await this.quickInput("Control+Shift+o", "@");
    await this.page.locator(".quick-input-list .monaco-list-row .codicon[class*=symbol]").first().waitFor();
    const labels = await this.page.locator(".quick-input-list .monaco-list-row .label-name").allInnerTexts();
    await this.page.keyboard.press("Escape");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    return labels.map((label) => label.trim()).filter((label) => label === name);
  }

  /** Returns the text of a report, by its number. */
  async report(number: number): Promise<string> {
    const lines = this.page.locator(`.monaco-editor[data-uri$="report%20${String(number)}"] .view-lines`, { hasText: "Undo" });
    return (await lines.innerText()).replaceAll("\u00a0", " ");
  }

  async expectSquiggle(name: string, under: string): Promise<void> {
    await eventually(async () => {
      const text = await this.find(name, under);
      const squiggle = await this.editor(name).locator(".squiggly-error, .squiggly-warning").boundingBox();
      assert.ok(squiggle && Math.abs(squiggle.x - text.x) < 3 && Math.abs(squiggle.width - text.width) < 3, JSON.stringify({ squiggle, text }));
    });
  }

  /** Returns the box that a text takes on the screen. */
  find(name: string, text: string): Promise<{ x: number; y: number; width: number }> {
    return eventually(() =>
      this.editor(name)
        .locator(".view-lines")
        .first()
        .evaluate((lines, wanted) => {
          // A text can span several nodes, so the characters are lined up with their places.
          const places: [Node, number][] = [];
          let shown = "";
          const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
          for (let node = walker.nextNode(); node; node = walker.nextNode()) {
            shown += node.textContent ?? "";
            for (let offset = 0; places.length < shown.length; offset++) {
              places.push([node, offset]);
            }
          }
          const at = shown.replaceAll("\u00a0", " ").indexOf(wanted);
          const [first, last] = [places[at], places[at + wanted.length - 1]];
          if (!first || !last) {
            throw new Error(`${wanted} is not on the screen`);
          }
          const range = new Range();
          range.setStart(...first);
          range.setEnd(last[0], last[1] + 1);
          const { x, y, width } = range.getBoundingClientRect();
          return { x, y, width };
        }, text),
    );
  }

  /** Runs an entry of the lightbulb's menu on a text. A change of findings closes the menu, hence the retries. */
  async quickFix(name: string, text: string, title: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.goTo(name, text, 1);
      await this.page.keyboard.press("Control+Period");
      await this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first().waitFor({ timeout: 5000 });
      await this.focusRow(".action-widget", this.page.getByText(title));
    });
    await this.page.keyboard.press("Enter");
  }

  /** Returns the lines of the Problems panel under a file's name. */
  async problems(name: string): Promise<string> {
    const rows = await this.page.locator(".markers-panel .monaco-list-row").evaluateAll((elements) =>
      elements
        .sort((a, b) => Number(a.getAttribute("data-index")) - Number(b.getAttribute("data-index")))
        .map((row) => ({ isFile: row.getAttribute("aria-level") === "1", text: (row as HTMLElement).innerText })),
    );
    let file = "";
    return rows
      .filter(({ isFile, text }) => {
        file = isFile ? text : file;
        return !isFile && file.startsWith(name);
      })
      .map(({ text }) => text)
      .join("\n");
  }

  async expectProblem(name: string, pattern: RegExp): Promise<void> {
    await eventually(async () => {
      assert.match(await this.problems(name), pattern);
    });
  }

  async expectNoProblem(name: string, pattern: RegExp): Promise<void> {
    await eventually(async () => {
      assert.doesNotMatch(await this.problems(name), pattern);
    });
  }

  /** Returns the ids of the processes that run the bundled server. */
  serverProcesses(): string[] {
    return execFileSync("ps", ["-e", "-ww", "-o", "pid=,args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(data) && line.endsWith("/bin/tooldef server"))
      .map((line) => String(parseInt(line)));
  }
}
