import { readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { MODEL } from "../ide/dataflow/support";
import { TWICE } from "../lit/support";
import { LOG } from "../timeline/support";
import { eventually, lacksVsCode, useVsCode } from "./session";
import { lensIn, textOf, type Workbench } from "./workbench";

const ERROR = readFileSync(new URL("../fixtures/import/converter-error-flex.txt", import.meta.url));

const pageIn = (code: Workbench, scheme) => code.page.locator(`.monaco-editor[data-uri^="${scheme}:"]`).last();
const tab = (code: Workbench, hasText) => code.page.locator(".tab", { hasText });

describe.skipIf(lacksVsCode)("after the window reloads", () => {
  const open = useVsCode();

  test("a pasted error is back, in a workspace with no MLIR file", async () => {
    const { code } = await open({ "error.txt": ERROR });
    await code.runCommand("MLIR: Open Compiler Error from Selection or File");
    // The errors are listed before their tab opens, and only an open tab is remembered.
    await eventually(() => textOf(pageIn(code, "mlir-tf-view"))).toContain("tf.MatrixDeterminant");
    await code.reload();
    await tab(code, "Error 1").click();
    await eventually(() => textOf(pageIn(code, "mlir-tf-view"))).toContain("tf.MatrixDeterminant");
    await eventually(async () => (await code.problems()).errors).toBe(2);
  });

  test("an elided view, a summary and a graph are back", async () => {
    const { code } = await open({ "model.mlir": MODEL });
    await code.served();
    await code.runCommand("MLIR: Open with Constants Elided");
    await lensIn(pageIn(code, "mlir-tf-view")).waitFor();
    await tab(code, /^model\.mlir/).click();
    await code.runCommand("MLIR: Show Dataflow Graph");
    await tab(code, "Dataflow Graph").waitFor();
    await code.runCommand("MLIR: Show Model Summary");
    await tab(code, "(summary)").waitFor();
    await code.reload();
    await tab(code, "(summary)").click();
    await eventually(() => textOf(pageIn(code, "mlir-tf-summary"))).toContain("9 ops in 2 functions");
    await tab(code, "Dataflow Graph").click();
    await code.webview.getByText("tf.AddV2").first().waitFor({ state: "attached" });
    await tab(code, "(elided)").click();
    await eventually(() => textOf(pageIn(code, "mlir-tf-view"))).toContain("tf.AddV2");
    await code.saveScreenshot("reloaded", 900);
  });

  test("a timeline is back, with the diff of its step", async () => {
    const { code } = await open({ "passes.mlir": LOG });
    await lensIn(code.source, "Open timeline").click();
    await code.page.locator(".customview-tree .monaco-list-row", { hasText: "3 Canonicalizer" }).click();
    await code.fullDiff.locator(".line-insert").first().waitFor();
    await code.reload();
    await tab(code, "3 Canonicalizer").click();
    await eventually(() => textOf(code.fullDiff.locator(".editor.modified"))).toContain('%2 = "tf.Relu"(%arg0)');
    await code.runCommand("Filter Timeline by Function");
    await code.pick("@unused");
  });

  test("the full diff of a preview is back, and follows edits", async () => {
    const { code } = await open({ "twice.mlir": TWICE });
    await code.served();
    await code.runCommand("MLIR: Preview Pass");
    await code.pickPass("cse");
    await lensIn(code.preview, "Open as full diff").click();
    const after = code.fullDiff.locator(".editor.modified");
    await eventually(() => textOf(after)).toContain("(%a, %a)");
    await code.reload();
    await eventually(() => textOf(after)).toContain("(%a, %a)");
    await tab(code, "twice.mlir").click();
    await code.typeAt(6, 1, "// typed\n");
    await eventually(() => textOf(after)).toContain("// typed");
  });
});
