import { I32 } from "../../../core/types";
import { topOfRows } from "../../families/indexing";
import { perOperandElement } from "../../kit/costs";
import { integerOr, needRankAtLeast } from "../../kit/needs";
import { fixed } from "../../kit/sizes";
import { verified } from "../rules/support/results";

export const topK = verified(([operand], _, op) => {
  const k = integerOr(op, "k", -1);
  const outcome = k < 0 ? needRankAtLeast(operand, 1) : topOfRows(operand, fixed(k));
  if (!outcome || "message" in outcome) return outcome;
  return [operand.element, I32].map((element) => ({ sizes: [outcome].flat()[0]?.sizes, element }));
}, perOperandElement());
