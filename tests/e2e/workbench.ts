/** VS Code in Chromium, with what a user does and sees there. */
import { dirname, join } from "node:path";
import { chromium, errors, type Locator, type Page } from "playwright-core";

/** Only ends a wait that would never end: a slow machine must not fail a test. */
export const PATIENCE_MS = 60_000;

const RETRY_MS = 5000;

/** VS Code goes on starting for seconds after it shows a file. */
const START_UP_MARKS = [
  // A menu that opens before this lacks what extensions add.
  "code/didLoadExtensions",
  // The last phase adds providers of lenses. Each turns all lenses into plain text, which stays if the editor loses the focus.
  "code/didCreateWorkbenchContributions/4",
];

export function launchChromium(executablePath: string) {
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking"],
    // Chromium's sandbox does not start as root.
    chromiumSandbox: process.getuid?.() !== 0,
  });
}

/**
 * The document's lines that an editor shows, without inlay hints. They lie in the page in any order.
 * Colours and hints replace a line's element at any time, so lines are found and read in one step inside the page.
 */
export function textOf(editor: Locator): Promise<string> {
  return editor.evaluateAll((editors) =>
    editors
      .flatMap((each) => [...each.querySelectorAll<HTMLElement>(".view-line")])
      .sort((a, b) => a.offsetTop - b.offsetTop)
      // VS Code styles each hint by a rule that it makes on the fly.
      .map((line) => [...line.querySelectorAll('span > span:not([class*="dyn-rule-"])')])
      .map((spans) => spans.map((span) => span.textContent.replaceAll("\u00a0", " ")).join(""))
      .join("\n"),
  );
}

/** Only a lens that is a link takes a click. Lenses push the lines down, so wait for one before pointing at text. */
export function lensIn(editor: Locator, hasText?: string): Locator {
  return editor.locator(".codelens-decoration a", { hasText }).first();
}

/** Makes an attempt with ever more time, and undoes each that runs out of it. */
async function persistently(attempt: (timeout: number) => Promise<void>, undo: () => Promise<void>) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let timeout = RETRY_MS; ; timeout *= 2) {
    try {
      return await attempt(timeout);
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || Date.now() > deadline) throw error;
      await undo();
    }
  }
}

export class Workbench {
  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /** The user's file. A peek lies inside its editor, but not inside this. */
  get source() {
    return this.page.locator('.monaco-editor[data-uri^="vscode-remote:"] > .overflow-guard > .editor-scrollable');
  }

  get peek() {
    return this.page.locator(".peekview-widget");
  }

  get preview() {
    return this.peek.locator(".preview .monaco-editor");
  }

  get fullDiff() {
    return this.page.locator(".monaco-diff-editor");
  }

  get webview() {
    return this.page.frameLocator("iframe.webview.ready >> visible=true").frameLocator("#active-frame");
  }

  get squiggles() {
    return this.source.locator(".squiggly-error");
  }

  get picks() {
    return this.page.locator(".quick-input-list .monaco-list-row");
  }

  notification(text: string | RegExp) {
    return this.page.locator(".notification-list-item-message", { hasText: text });
  }

  cursor() {
    return this.page.locator('[id="status.editor.selection"]').innerText();
  }

  /** The errors and warnings in all files, on screen or not. */
  async problems() {
    const [errors, warnings] = (await this.page.locator('[id="status.problems"]').innerText()).match(/\d+/g);
    return { errors: Number(errors), warnings: Number(warnings) };
  }

  async load(address: string, file: string) {
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${file}`]]);
    await this.page.goto(`http://${address}/?${new URLSearchParams({ folder: dirname(file), payload })}`);
    await this.source.locator(".view-line").first().waitFor();
    await this.started();
  }

  async reload() {
    // With a file to open in its address, a window restores no editor.
    await this.page.evaluate(() => history.replaceState(null, "", location.href.replace(/&payload=[^&]*/, "")));
    await Promise.all([this.page.waitForEvent("load"), this.runCommand("Developer: Reload Window")]);
    await this.started();
  }

  private async started() {
    await this.page.waitForFunction(
      (marks) => marks.every((mark) => performance.getEntriesByName(mark).length > 0),
      START_UP_MARKS,
    );
  }

  /** A lens shows once the server has the file. */
  served() {
    return lensIn(this.source).waitFor();
  }

  /** Types into the open quick pick, and accepts once `row` is the one in focus. */
  async pick(text: string, row = text, timeout = PATIENCE_MS) {
    await this.page.locator(".quick-input-box input").fill(text, { timeout });
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row }).waitFor({ timeout });
    await this.page.keyboard.press("Enter");
  }

  /** The palette lists only the commands that there are as it opens, and closes if an editor takes the focus. */
  private pickInPalette(text: string, row: string) {
    return persistently(
      async (timeout) => {
        await this.page.keyboard.press("F1");
        await this.pick(text, row, timeout);
      },
      async () => {
        if (await this.page.locator(".quick-input-widget").isVisible()) await this.page.keyboard.press("Escape");
      },
    );
  }

  runCommand(title: string) {
    return this.pickInPalette(`>${title}`, title);
  }

  /** Until then, each engine's answer draws the picker's rows and buttons again. */
  passesListed() {
    return this.page.locator(".quick-input-title", { hasText: /Passes: \d/ }).waitFor();
  }

  async pickPass(text: string, row = text) {
    await this.passesListed();
    await this.pick(text, row);
  }

  async goTo(line: number, column: number) {
    // No point is safe to click: a peek or a hover may lie on it.
    await this.source.locator("..").locator("> .native-edit-context, > textarea.inputarea").focus();
    await this.pickInPalette(`:${line}:${column}`, `line ${line}`);
    await this.page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** A move of the cursor soon asks for code actions, which cancels an earlier request. The light bulb comes after that. */
  async goToCodeAction(line: number, column: number) {
    await this.goTo(line, column);
    await this.page.locator('.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]').first().waitFor();
  }

  /** The middle of the last `part` that an editor shows. */
  private async pointAt(editor: Locator, part: string) {
    await editor.locator(".view-line", { hasText: part }).first().waitFor();
    const { x, y } = await editor.evaluate((root, part) => {
      const placeIn = (line: Element) => line.textContent.replaceAll("\u00a0", " ").indexOf(part);
      const lines = [...root.querySelectorAll<HTMLElement>(".view-line")].filter((each) => placeIn(each) >= 0);
      const line = lines.sort((a, b) => a.offsetTop - b.offsetTop).at(-1);
      let column = placeIn(line) + (part.length >> 1);
      const span = [...line.querySelectorAll("span > span")].find((each) => (column -= each.textContent.length) < 0);
      const { right, width, top, height } = span.getBoundingClientRect();
      return { x: right + (column * width) / span.textContent.length, y: top + height / 2 };
    }, part);
    await this.page.mouse.move(x, y, { steps: 2 });
    return { x, y };
  }

  /** Only a move of the mouse brings a hover, so if a late lens shifts the line away, it points again. */
  async hoverOn(editor: Locator, part: string, hasText: string | RegExp) {
    const hover = this.page.locator(".monaco-hover:visible", { hasText });
    await persistently(
      async (timeout) => {
        await this.pointAt(editor, part);
        await hover.waitFor({ timeout });
      },
      () => this.page.mouse.move(0, 0),
    );
    return hover;
  }

  async clickOn(editor: Locator, part: string) {
    const { x, y } = await this.pointAt(editor, part);
    await this.page.mouse.click(x, y);
  }

  /** Drags aside the list at the peek's right. */
  async widenPeek() {
    await lensIn(this.preview).waitFor();
    const editor = await this.page.locator(".part.editor").boundingBox();
    await this.peek.locator(".monaco-sash.vertical").first().hover();
    await this.page.mouse.down();
    await this.page.mouse.move(editor.x + editor.width, editor.y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Saves a picture of the editor, if MLIR_TF_SCREENSHOTS names a folder for it. */
  async saveScreenshot(name: string, height = 750) {
    const folder = process.env.MLIR_TF_SCREENSHOTS;
    if (!folder) return;
    const { x, width } = await this.page.locator(".part.editor").boundingBox();
    const clip = { x, y: 0, width, height };
    await this.page.screenshot({ path: join(folder, `${name}.png`), clip, animations: "disabled" });
  }

  async typeAt(line: number, column: number, text: string) {
    await this.goTo(line, column);
    await this.page.keyboard.type(text);
  }
}
