import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { resultsOf, typeOfValue, usedValue } from "../../server/src/ide/dataflow/values";
import { guessedOpsIn } from "../../server/src/ide/guessed-ops";
import { PlacedSection } from "../../server/src/ide/placed-section";
import { forEachItem, type Op } from "../../server/src/syntax/tree";
import { dialects } from "../support/dialects";

/** Each op with its location, which both forms share. */
function opsOf(text: string) {
  const [section] = PlacedSection.all(new AnalyzedDocument(text, dialects));
  const ops = new Map<Op, string>();
  section.analysis.section.root.items.forEach((outer) =>
    forEachItem(outer, (op) => {
      if (op.kind === "op") ops.set(op, section.textOf(section.spanOf(op)).split(" loc(").at(-1)!);
    }),
  );
  return { section, ops };
}

/** Holds what is read from the custom form of a program, of results and of operands, against its generic form. */
export function compareForms(program: string, opt: (input: string, ...flags: string[]) => string) {
  const flags = ["--mlir-print-debuginfo", "--mlir-print-local-scope"];
  const { section, ops } = opsOf(opt(program, ...flags));
  const generic = [...opsOf(opt(program, ...flags, "--mlir-print-op-generic")).ops];
  const outcome = { right: 0, wrong: [] as string[], missed: [] as string[] };
  for (const [op, key] of ops) {
    if (op.form !== "guessed") continue;
    const [twin] = generic.find(([other, location]) => location === key && other.name.endsWith(op.name)) ?? [];
    resultsOf(op).forEach((value, position) => {
      const [read, real] = [typeOfValue(value, section), twin!.resultTypes![position]];
      if (!read) outcome.missed.push(op.name);
      else if (read.text === real.text) outcome.right++;
      else outcome.wrong.push(`${op.name} gives ${real.text}, not ${read.text}`);
    });
    for (const use of op.operands) {
      const value = usedValue(op, use, section.analysis);
      const [read, real] = [guessedOpsIn(section).typeOfName(op, use), value && typeOfValue(value, section)];
      if (read && read.text !== real?.text) outcome.wrong.push(`${op.name} takes ${real?.text}, not ${read.text}`);
    }
  }
  return outcome;
}
