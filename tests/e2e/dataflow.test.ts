import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { chain, MODEL } from "../ide/dataflow/support";
import { eventually, lacksVsCode, useVsCode } from "./session";
import { textOf, type Workbench } from "./workbench";

const THEMES = { light: "Default Light Modern", dark: "Default Dark Modern", contrast: "Default High Contrast" };

const pageOf = (code: Workbench) => code.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
const titled = (page, title: string) => page.locator(".node > .title", { hasText: title });

describe.skipIf(lacksVsCode)("dataflow in VS Code", () => {
  const open = useVsCode();

  test("the graph follows the cursor, the edits and the theme", async () => {
    const { code, configure } = await open({ "model.mlir": MODEL }, { "workbench.colorTheme": THEMES.light });
    await code.goTo(5, 8);
    await code.runCommand("MLIR: Show Dataflow Graph");
    const page = pageOf(code);
    await eventually(() => page.locator(".node.selected > .title").allTextContents()).toEqual(["tf.AddV2"]);
    expect(await page.locator("#legend text").allTextContents()).toEqual(["data", "control", "/CPU:0", "/GPU:0"]);
    expect(await titled(page, "tf.PartitionedCall").textContent()).toBe('tf.PartitionedCall @"<b>x"');
    expect(await page.locator("b").count()).toBe(0);

    const inks = new Set();
    for (const [name, theme] of Object.entries(THEMES)) {
      await configure({ "workbench.colorTheme": theme });
      await page.locator(`body.vscode-${name === "contrast" ? "high-contrast" : name}`).waitFor();
      inks.add(await titled(page, "tf.Mul").evaluate((text) => getComputedStyle(text).fill));
      await code.saveScreenshot(`graph-${name}`, 880);
    }
    expect(inks.size).toBe(3);

    await titled(page, "tf.Neg").click();
    await eventually(() => code.cursor()).toContain("Ln 8,");
    await eventually(() => page.locator(".node.selected > .title").allTextContents()).toEqual(["tf.Neg"]);
    await code.typeAt(8, 27, "ate");
    await titled(page, "tf.Negate").waitFor();

    await page
      .locator(".node", { has: page.locator(".title", { hasText: "island" }) })
      .locator(".toggle")
      .click();
    await titled(page, "tf_executor.island (3 ops)").waitFor();
    expect(await titled(page, "tf.Neg").count()).toBe(0);

    const view = () => page.locator("#frame > g").getAttribute("transform");
    const fitted = await view();
    await page.getByLabel("Zoom in").click();
    const zoomed = await view();
    await code.page.mouse.move(1300, 300);
    await code.page.mouse.down();
    await code.page.mouse.move(1200, 400, { steps: 3 });
    await code.page.mouse.up();
    await eventually(async () => new Set([fitted, zoomed, await view()]).size).toBe(3);
  });

  test("a slice fades the rest until Escape, and opens as a module", async () => {
    const { code } = await open({ "model.mlir": MODEL });
    const opacityOf = (part: string) =>
      code.source.evaluate((editor, part) => {
        const span = [...editor.querySelectorAll(".view-line span > span")].find((each) =>
          each.textContent.includes(part),
        );
        return span && getComputedStyle(span).opacity;
      }, part);
    await code.goTo(9, 11);
    await code.runCommand("MLIR: Slice: Show What This Depends On");
    await code.page.locator(".statusbar-item", { hasText: "What %active depends on" }).waitFor();
    await eventually(() => opacityOf("%negated")).toBe("0.3");
    expect(await opacityOf("%bias")).toBe("1");
    await code.saveScreenshot("slice", 480);
    // The slice on show is extracted, wherever the cursor has gone.
    await code.goTo(1, 1);
    await code.runCommand("MLIR: Extract Slice as a Module");
    const untitled = code.page.locator('.monaco-editor[data-uri^="untitled:"]');
    await eventually(() => textOf(untitled)).toContain('func.func private @"<b>x"');
    expect(await textOf(untitled)).not.toContain("tf.Neg");
    await code.goTo(1, 1);
    await code.page.keyboard.press("Escape");
    await eventually(() => opacityOf("%negated")).toBe("1");
  });

  test("the calls and the summary of a model", async () => {
    const { code } = await open({ "model.mlir": MODEL });
    await code.runCommand("MLIR: Show Call Graph");
    await titled(pageOf(code), '@"<b>x"').click();
    await eventually(() => code.cursor()).toContain("Ln 17,");
    await code.saveScreenshot("calls");
    await code.runCommand("MLIR: Show Model Summary");
    const summary = code.page.locator('.monaco-editor[data-uri^="mlir-tf-summary:"]');
    await eventually(() => textOf(summary)).toContain("32 bytes of weights in 1 constant");
    await code.typeAt(1, 1, "func.func private @more()\n");
    await eventually(() => textOf(summary)).toContain("in 3 functions");
  });

  test("inferred types, where a size was lost, and the costliest op", async () => {
    const { code } = await open({
      "shapes.mlir": readFileSync(new URL("../../examples/shapes.mlir", import.meta.url)),
    });
    await eventually(() => code.source.innerText()).toMatch(/%features:\stensor<8x32xf32>/);
    await code.goTo(18, 5);
    await code.runCommand("MLIR: Why Is This Size Unknown?");
    await eventually(() => code.picks.first().innerText()).toContain("only running tf.Where tells it");
    await code.saveScreenshot("why-unknown", 560);
    await code.picks.filter({ hasText: "%rows" }).click();
    await eventually(() => code.cursor()).toContain("Ln 17,");

    await code.runCommand("MLIR: Show Model Summary");
    const summary = code.page.locator('.monaco-editor[data-uri^="mlir-tf-summary:"]');
    await summary.locator(".detected-link", { hasText: /line\s7/ }).click({ modifiers: ["Control"] });
    await eventually(() => code.cursor()).toContain("Ln 7,");
    await code.saveScreenshot("cost");
  });

  test("in a large function the graph moves with the cursor", async () => {
    const { code } = await open({ "long.mlir": chain(500) });
    await code.goTo(101, 4);
    await code.runCommand("MLIR: Show Dataflow Graph");
    const page = pageOf(code);
    await eventually(() => page.locator("#note").innerText()).toBe("Showing 60 of 501 ops, those nearest to line 101.");
    await code.goTo(401, 4);
    await eventually(() => page.locator(".node.selected > .detail").allTextContents()).toEqual(["%400 : f32"]);
    await code.saveScreenshot("neighbourhood");
  });
});
