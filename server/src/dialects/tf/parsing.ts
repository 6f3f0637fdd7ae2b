// tf.ParseExampleV2, whose runs of results must agree in length.
import { segmentSizes } from "../../core/value-groups";
import { counted } from "../../text/wording";
import type { Refinements } from "../assemble";
import { fault, firstFinding } from "../findings";
import { integerOr } from "../kit/needs";
import { typeRule, type Check } from "../kit/rules";

const FIXED_OPERANDS = 5;

const checkParseExample: Check = (operands, _, op) => {
  const sizes = segmentSizes(op.attributes, "result");
  if (sizes?.length !== 6) return undefined;
  const [sparseIndices, sparseValues, sparseShapes, denseValues, raggedValues, raggedSplits] = sizes;
  const sparse = integerOr(op, "num_sparse", sparseValues);
  const defaults = operands.length - FIXED_OPERANDS;
  const runs: [name: string, found: number, expected: number, source: string][] = [
    ["sparse_indices", sparseIndices, sparse, "num_sparse is"],
    ["sparse_values", sparseValues, sparse, "num_sparse is"],
    ["sparse_shapes", sparseShapes, sparse, "num_sparse is"],
    ["dense_values", denseValues, defaults, "dense_defaults has"],
    ["ragged_row_splits", raggedSplits, raggedValues, "ragged_values has"],
  ];
  return firstFinding(runs, ([name, found, expected, source]) =>
    found === expected
      ? undefined
      : fault("result-count", `${op.name} has ${counted(found, "result")} in ${name}, but ${source} ${expected}.`),
  );
};

export const PARSING: Refinements = { ParseExampleV2: typeRule(checkParseExample) };
