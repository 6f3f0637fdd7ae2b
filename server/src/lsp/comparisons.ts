// Runs two models, or both sides of a preview, for a client.
import { fileURLToPath } from "node:url";
import { unquote } from "../core/strings";
import { UnreadableInput } from "../files/unreadable";
import { compareFiles } from "../numerics/compare-files";
import { NotCompared, type Conditions } from "../numerics/runtime";
import { compareStablehlo } from "../numerics/stablehlo";
import type { CompareParams, CompareResult } from "../protocol/numerics";
import type { KeptResult } from "./passes/kept-results";

async function orRefusal(work: () => Promise<CompareResult>): Promise<CompareResult> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UnreadableInput) return { error: error.message };
    throw error;
  }
}

function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch {
    throw new NotCompared(`Only files on disk can be compared, and ${uri} is none.`);
  }
}

export function compareModels(params: CompareParams, conditions: Conditions): Promise<CompareResult> {
  return orRefusal(() => {
    const inputs = params?.inputs ? pathOf(params.inputs) : undefined;
    return compareFiles(pathOf(params?.a), pathOf(params?.b), { ...conditions, inputs });
  });
}

export function comparePreview(kept: KeptResult | undefined, conditions: Conditions): Promise<CompareResult> {
  return orRefusal(() => {
    if (!kept) throw new NotCompared("This result is out of date. Preview it again.");
    const { snapshot, input, comparison } = kept;
    const sides = [
      { name: "The text before", text: input?.result ?? snapshot.subject.text },
      { name: "The text after", text: comparison.result },
    ];
    const name = /^@(.*)/s.exec(snapshot.subjectName)?.[1];
    return compareStablehlo(sides, conditions, name?.startsWith('"') ? unquote(name) : name);
  });
}
