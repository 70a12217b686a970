import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { env, eventually, patience, write } from "./support";

const data = path.join(env("HOME"), "data");
const codeServer = [path.join(env("CODE_SERVER"), "out/node/entry.js"), "--user-data-dir", data];

const quietSettings = {
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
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
    const page = await browser.newPage({ viewport: { width: 1280, height: 1100 } });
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
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** Saves the open file after a change that leaves its text as it was, so that there is a save to wait for. */
  async save(): Promise<void> {
    const dirty = this.page.locator(".tab.active.dirty");
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Space");
    await this.page.keyboard.press("Backspace");
    await dirty.waitFor();
    await this.page.keyboard.press("Control+s");
    await dirty.waitFor({ state: "detached" });
  }

  /** Puts the cursor in the first text on the screen that matches. */
  async click(name: string, text: string): Promise<void> {
    const { x, y } = await this.find(name, text);
    await this.page.mouse.click(x + 12, y + 6);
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

  /** Opens the lightbulb's menu on a text, and returns the entry. A change of findings closes the menu, hence the retries. */
  async menuEntry(name: string, text: string, title: string): Promise<Locator> {
    const entry = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.click(name, text);
      await this.page.keyboard.press("Control+Period");
      await entry.waitFor({ timeout: 5000 });
    });
    return entry;
  }

  async quickFix(name: string, text: string, title: string): Promise<void> {
    const entry = await this.menuEntry(name, text, title);
    // The menu ignores clicks until the pointer has moved over it.
    await entry.hover({ force: true });
    await entry.click({ force: true });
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
