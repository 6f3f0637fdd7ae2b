// Asks for the two models and their inputs.
import * as vscode from "vscode";
import { activeTabUri } from "../editors";
import { withoutIcons } from "../messages";
import { addressOf, nameOf } from "../views/addresses";

const MOST_FILES = 300;
const MODEL_EXTENSIONS = ["tflite", "mlir"];

export interface Choice {
  readonly a: vscode.Uri;
  readonly b: vscode.Uri;
  readonly inputs: vscode.Uri | undefined;
}

interface Item extends vscode.QuickPickItem {
  readonly uri?: vscode.Uri;
}

const BROWSE: Item = { label: "Browse…", alwaysShow: true };
const RANDOM: Item = { label: "Random inputs", description: "from a fixed seed" };

async function filesWith(extensions: readonly string[]): Promise<vscode.Uri[]> {
  const found = await Promise.all(
    extensions.map((extension) => vscode.workspace.findFiles(`**/*.${extension}`, undefined, MOST_FILES)),
  );
  return found.flatMap((uris) => uris.sort((left, right) => left.path.localeCompare(right.path)));
}

function itemOf(uri: vscode.Uri): Item {
  return { label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri };
}

async function pick(placeHolder: string, items: readonly Item[]): Promise<Item | undefined> {
  const item = await vscode.window.showQuickPick([...items, BROWSE], { title: "Compare Models", placeHolder });
  if (item !== BROWSE) return item;
  const [uri] = (await vscode.window.showOpenDialog({ title: placeHolder })) ?? [];
  return uri && itemOf(uri);
}

function without(uris: readonly vscode.Uri[], unwanted: vscode.Uri): vscode.Uri[] {
  return uris.filter((uri) => uri.toString() !== unwanted.toString());
}

/** That of the active tab comes first. */
async function modelsHere(): Promise<vscode.Uri[]> {
  const shown = activeTabUri();
  const active = shown && (addressOf(shown)?.source ?? shown);
  const files = await filesWith(MODEL_EXTENSIONS);
  return active && MODEL_EXTENSIONS.includes(extensionOf(active)) ? [active, ...without(files, active)] : files;
}

function extensionOf({ path }: vscode.Uri): string {
  return path.split(".").at(-1)!.toLowerCase();
}

/** `selected` are the files that the command was run on, in the explorer. */
export async function chooseModels(selected: readonly vscode.Uri[]): Promise<Choice | undefined> {
  const all = selected.length > 1 ? selected : await modelsHere();
  const clicked = selected.length === 1 ? [selected[0], ...without(all, selected[0])] : all;
  const a = (await pick("The original model, such as the float one", clicked.map(itemOf)))?.uri;
  if (!a) return undefined;
  const others = without(clicked, a).filter((uri) => extensionOf(uri) === extensionOf(a));
  const isSettled = selected.length === 2 && others.length === 1;
  const b = isSettled ? others[0] : (await pick(`The model to hold against ${nameOf(a)}`, others.map(itemOf)))?.uri;
  if (!b) return undefined;
  const inputs = await pick("Run both on these inputs", [RANDOM, ...(await filesWith(["npz"])).map(itemOf)]);
  return inputs && { a, b, inputs: inputs.uri };
}
