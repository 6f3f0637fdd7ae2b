import * as vscode from "vscode";
import { COMPARE_REQUEST, type CompareParams, type CompareResult } from "../../../server/src/protocol/numerics";
import { documentAt } from "../editors";
import { askForTrust, inform, registerCommand } from "../notifications";
import type { ServerLink } from "../server-link";
import { nameOf } from "../views/addresses";
import { chooseModels } from "./pickers";
import { showPlot } from "./plot-panel";

export function registerComparison(link: ServerLink, { subscriptions, extensionUri }: vscode.ExtensionContext): void {
  async function compare(_clicked?: unknown, selected?: unknown): Promise<void> {
    if (!vscode.workspace.isTrusted) return askForTrust("Comparing runs both models, which needs a trusted workspace.");
    const choice = await chooseModels(Array.isArray(selected) ? selected : []);
    if (!choice) return;
    const { a, b, inputs } = choice;
    const unsaved = [a, b].find((uri) => documentAt(uri)?.isDirty);
    if (unsaved) return inform(`Save ${nameOf(unsaved)} first: the files on disk are compared.`);
    const { asUri } = link.client.code2ProtocolConverter;
    const params: CompareParams = { a: asUri(a), b: asUri(b), inputs: inputs && asUri(inputs) };
    const title = `Running ${nameOf(a)} and ${nameOf(b)}`;
    const result = await link.askWithProgress<CompareResult>(title, a, COMPARE_REQUEST, params);
    if (result && "error" in result) throw new Error(result.error);
    if (result) showPlot(a, b, result, extensionUri);
  }

  subscriptions.push(registerCommand("mlir-tf.compareModels", compare));
}
