// Goes to a node of an imported .tflite, by its number, by an error of the runtime, or by a tensor's name.
import * as vscode from "vscode";
import {
  FIND_NODE_REQUEST,
  type FindNodeResult,
  type NodePlace,
  type NodeQuery,
} from "../../../server/src/protocol/tflite";
import { documentAt, isServed, urisInTab } from "../editors";
import { withoutIcons } from "../messages";
import { inform } from "../notifications";
import type { ServerLink } from "../server-link";
import { addressOf, nameOf, uriOf } from "./addresses";
import type { FileViews } from "./file-views";

export interface NodeTarget extends NodeQuery {
  readonly model: vscode.Uri;
}

/** A tab that was restored has no document until it is shown, so that of a model is loaded here. */
async function documentsInTabs(): Promise<vscode.TextDocument[]> {
  const uris = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap(urisInTab));
  const isModel = (uri: vscode.Uri): boolean => addressOf(uri)?.source.path.endsWith(".tflite") ?? false;
  await Promise.allSettled(uris.filter(isModel).map((uri) => vscode.workspace.openTextDocument(uri)));
  return [...new Set(uris.flatMap((uri) => documentAt(uri) ?? []))].filter(isServed);
}

async function pick(places: readonly NodePlace[]): Promise<NodePlace | undefined> {
  const items = places.map((place) => ({
    label: withoutIcons(place.label),
    description: withoutIcons(nameOf(vscode.Uri.parse(place.uri))),
    place,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Several subgraphs or models have such a node" }))
    ?.place;
}

export class Nodes {
  constructor(
    private readonly server: ServerLink,
    private readonly views: FileViews,
  ) {}

  async goTo({ model, ...query }: NodeTarget): Promise<void> {
    const address = { kind: "model", source: model } as const;
    if (!(await this.views.open(address, uriOf(address), this.columnOf(uriOf(address))))) return;
    await this.show(await this.find([await vscode.workspace.openTextDocument(uriOf(address))], query));
  }

  async ask(): Promise<void> {
    const active = vscode.window.activeTextEditor?.document;
    const text = await vscode.window.showInputBox({
      title: "Go to Node",
      prompt: "A node's number, an error of the runtime, or a tensor's name.",
      placeHolder: "Node number 3 (ADD) failed to prepare",
    });
    if (!text) return;
    const here = active && isServed(active) ? await this.find([active], { text }) : null;
    await this.show(here && !("lacksModel" in here) ? here : await this.find(await documentsInTabs(), { text }));
  }

  /** Says whether the error names a node, and a model is open to look for it in. */
  async follow(error: string): Promise<boolean> {
    // Most errors name none, and for those no model is loaded.
    if (!(await this.find([], { error }))) return false;
    const result = await this.find(await documentsInTabs(), { error });
    await this.show(result);
    return !!result && !("lacksModel" in result);
  }

  private columnOf(uri: vscode.Uri): vscode.ViewColumn {
    const holds = ({ tabs }: vscode.TabGroup): boolean =>
      tabs.flatMap(urisInTab).some((each) => String(each) === String(uri));
    return vscode.window.tabGroups.all.find(holds)?.viewColumn ?? vscode.ViewColumn.One;
  }

  private find(documents: readonly vscode.TextDocument[], query: NodeQuery): Promise<FindNodeResult> {
    const { client } = this.server;
    const uris = documents.map(({ uri }) => client.code2ProtocolConverter.asUri(uri));
    return client.sendRequest(FIND_NODE_REQUEST, { uris, ...query });
  }

  private async show(result: FindNodeResult): Promise<void> {
    if (!result) return;
    if ("error" in result) return inform(result.error);
    const place = result.places.length === 1 ? result.places[0] : await pick(result.places);
    if (!place) return;
    const { asUri, asRange } = this.server.client.protocol2CodeConverter;
    const uri = asUri(place.uri);
    await vscode.window.showTextDocument(uri, {
      selection: asRange(place.range),
      viewColumn: this.columnOf(uri),
      preview: false,
    });
  }
}
