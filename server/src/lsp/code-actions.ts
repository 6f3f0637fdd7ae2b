// The features' code actions and commands, in the form that the client can take.
import * as lsp from "vscode-languageserver/node";
import { failed, invalid, toSpan } from "./convert";
import { aboutDocument, type CommandHandler, type Feature, type Host } from "./feature";

const APPLY_FIX_COMMAND = "mlir-tf.applyFix";

interface FixArgument {
  readonly uri: string;
  readonly version: number;
  readonly edit: lsp.WorkspaceEdit;
}

function isWanted({ kind = "" }: lsp.CodeAction, only: readonly string[] | undefined): boolean {
  return !only || only.some((wanted) => wanted === "" || `${kind}.`.startsWith(`${wanted}.`));
}

async function applyFix({ connection, documents }: Host, { uri, version, edit }: FixArgument): Promise<null> {
  if (documents.get(uri)?.version !== version) throw failed("The file has changed. Ask for its fixes again.");
  await connection.workspace.applyEdit(edit);
  return null;
}

export function serveCodeActions(host: Host, features: readonly Feature[]): lsp.ServerCapabilities {
  const { connection, documents, client } = host;
  const takesActions = client.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  const canEdit = client.workspace?.applyEdit === true;
  const commands = new Map<string, CommandHandler>(
    features.flatMap((feature) => Object.entries(feature.commands ?? {})),
  );
  if (!takesActions) commands.set(APPLY_FIX_COMMAND, (argument) => applyFix(host, argument as FixArgument));

  connection.onCodeAction(
    aboutDocument(documents, (document, { range, context }) => {
      const span = toSpan(document.content.buffer, range);
      const actions = features
        .flatMap((feature) => feature.codeActions?.(document, span) ?? [])
        .filter((action) => isWanted(action, context?.only));
      if (takesActions) return actions;
      const { uri, version } = document;
      return (canEdit ? actions : []).map(
        ({ title, command, edit }) =>
          command ?? { title, command: APPLY_FIX_COMMAND, arguments: [{ uri, version, edit }] },
      );
    }),
  );
  connection.onExecuteCommand(({ command, arguments: [argument] = [] }, token) => {
    const run = argument && commands.get(command);
    return run ? run(argument, token) : invalid("There is no such command, or it lacks its argument.");
  });
  return {
    codeActionProvider: !takesActions || {
      codeActionKinds: [lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Refactor],
    },
    ...(canEdit && { executeCommandProvider: { commands: [...commands.keys()] } }),
  };
}
