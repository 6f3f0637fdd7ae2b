import * as vscode from "vscode";
import { COMPARE_PREVIEW_REQUEST, type CompareResult } from "../../../server/src/protocol/numerics";
import { askForTrust, inform, warn } from "../notifications";
import type { ServerLink } from "../server-link";
import type { Preview } from "./preview";

/** Runs the previewed function before and after, and says whether its results changed. */
export async function compareResults(server: ServerLink, { source, shown, isStale }: Preview): Promise<void> {
  if (!vscode.workspace.isTrusted) return askForTrust("Comparing runs the function, which needs a trusted workspace.");
  if (!shown?.resultId || isStale) return inform("The preview has no result yet.");
  const { subject, resultId } = shown;
  const title = `Running ${subject} before and after`;
  const result = await server.askWithProgress<CompareResult>(title, source.uri, COMPARE_PREVIEW_REQUEST, { resultId });
  if (!result) return;
  if ("error" in result) throw new Error(result.error);
  const { verdict, isAlarming, engine, notes } = result;
  (isAlarming ? warn : inform)([verdict, `Ran ${subject} before and after in ${engine}.`, ...notes].join(" "));
}
