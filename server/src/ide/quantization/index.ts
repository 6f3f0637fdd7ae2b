// What quantizing made of a model: the ops that stayed float, the range of each tensor, and the scales that look wrong.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { forEachItem, type Item } from "../../syntax/tree";
import { eachWithPauses, type Work } from "../../text/work";
import { PlacedSection } from "../placed-section";
import type { QuantizationReport } from "./report";
import { Survey } from "./survey";

const MOST_UNREAD = 10;

export function* reportQuantization(document: AnalyzedDocument): Work<QuantizationReport> {
  const surveys: Survey[] = [];
  const unread: QuantizationReport["unread"] = [];
  for (const section of PlacedSection.all(document)) {
    const survey = new Survey(section);
    const items: Item[] = [];
    section.analysis.section.root.items.forEach((outer) => forEachItem(outer, (item) => items.push(item)));
    yield* eachWithPauses(items, (item) => {
      const [problem] = item.isBroken ? item.problems : [];
      if (problem && unread.length < MOST_UNREAD)
        unread.push({ line: section.lineOf(item, problem.offset), message: problem.message });
      survey.visit(item);
    });
    surveys.push(survey);
  }
  const inOrder = <Entry extends { line: number }>(entries: Entry[]): Entry[] =>
    entries.sort((left, right) => left.line - right.line);
  return {
    unread,
    quantizedOps: surveys.reduce((sum, { quantizedOps }) => sum + quantizedOps, 0),
    floatOps: surveys.reduce((sum, { floatOps }) => sum + floatOps.length, 0),
    floatStretches: surveys.flatMap((survey) => survey.stretches()),
    suspects: inOrder(surveys.flatMap(({ suspects }) => suspects)),
    tensors: inOrder(surveys.flatMap(({ tensors }) => tensors)),
  };
}
