// What is shown beside an op that is proposed.
import type { Dialects } from "../../../core/lints";
import type { Parameter } from "../../../core/op-signature";
import { code, list, type Description, type Line } from "../../reading/markup";
import { parameterText } from "../signature-help";

const MOST_LISTED = 30;

function lineOf(parameter: Parameter): Line {
  return [code(parameterText(parameter)), parameter.constraint ? `: ${parameter.constraint}` : ""];
}

export function describeProposedOp(name: string, dialects: Dialects): Description | undefined {
  const signature = dialects.op(name)?.describe?.();
  if (!signature) return undefined;
  const parts = { Operands: signature.operands, Attributes: signature.attributes, Results: signature.results };
  return {
    code: name,
    details: Object.entries(parts).flatMap(([label, each]) => list([{ label }], each, MOST_LISTED, lineOf)),
  };
}
