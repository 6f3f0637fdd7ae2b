import { I32 } from "../../../core/types";
import { perOperandElement } from "../../kit/costs";
import { badAttribute, described, needRankAtLeast } from "../../kit/needs";
import { fixed } from "../../kit/sizes";
import { integerOf } from "../rules/support/attributes";
import { verified } from "../rules/support/results";

export const topK = verified(([operand], _, op) => {
  const [k = -1, most = Infinity] = [integerOf(op, "k"), operand.size(-1).value];
  const misfit = needRankAtLeast(operand, 1);
  if (misfit || k < 0) return misfit;
  if (k > most) return badAttribute(op, "k", k, `be at most ${most}, because ${described(operand)}`);
  const sizes = operand.sizes && [...operand.sizes.slice(0, -1), fixed(k)];
  return [operand.element, I32].map((element) => ({ sizes, element }));
}, perOperandElement());
