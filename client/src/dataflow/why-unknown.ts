import * as vscode from "vscode";
import {
  NOTHING_UNKNOWN,
  subjectOfLoss,
  WHY_UNKNOWN_REQUEST,
  type LossResult,
} from "../../../server/src/protocol/shapes";
import { cursorOf } from "../editors";
import { withoutIcons } from "../messages";
import { inform } from "../notifications";
import type { ServerLink } from "../server-link";

interface LinkItem extends vscode.QuickPickItem {
  range?: vscode.Range;
}

/** The place where it was lost comes first, and then the way from there to the value. */
function itemsOf(loss: LossResult, link: ServerLink): LinkItem[] {
  const links = loss.chain.toReversed().map(({ range, name, type, part, source }, index) => ({
    label: withoutIcons(`${name ?? ""} ${source}`.trim()),
    description: withoutIcons(`line ${range.start.line + 1} · ${part} of ${type}`),
    detail: index === 0 ? withoutIcons(loss.cause) : undefined,
    iconPath: new vscode.ThemeIcon(index === 0 ? "question" : "arrow-down"),
    range: link.client.protocol2CodeConverter.asRange(range),
  }));
  return [{ label: withoutIcons(subjectOfLoss(loss)), kind: vscode.QuickPickItemKind.Separator }, ...links];
}

/** The editor follows the list, and goes back if nothing is picked. */
export async function showWhyUnknown(link: ServerLink, editor: vscode.TextEditor): Promise<void> {
  const losses = await link.read<LossResult[]>(WHY_UNKNOWN_REQUEST, cursorOf(editor));
  if (!losses?.length) return inform(losses ? NOTHING_UNKNOWN : "Put the cursor on an op or a value first.");
  const start = editor.selection;
  const select = (range: vscode.Range): void => {
    editor.selection = new vscode.Selection(range.start, range.end);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  };
  const picked = await vscode.window.showQuickPick(
    losses.flatMap((loss) => itemsOf(loss, link)),
    {
      placeHolder: "Where the size was lost, and its way from there",
      matchOnDescription: true,
      onDidSelectItem: (item) => select((item as LinkItem).range ?? start),
    },
  );
  select(picked?.range ?? start);
}
