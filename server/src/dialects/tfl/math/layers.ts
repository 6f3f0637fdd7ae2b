// Matrix products, normalizations, and ops on images and signals.
import { stringValue } from "../../../core/attributes";
import type { Size } from "../../../core/inference";
import type { Finding } from "../../../core/op";
import { counted } from "../../../text/wording";
import { all, each, type Refinements } from "../../assemble";
import { inferLike } from "../../families/elementwise";
import { realTransform } from "../../families/fourier";
import { BILINEAR_STEPS, inferResize, suppressed, suppressionCost } from "../../families/images";
import { countOf, moves } from "../../families/moving";
import { localResponse, softmax } from "../../families/normalization";
import { needBatchProduct, product, transposedBy } from "../../families/product";
import { needSameSize } from "../../kit/agreement";
import { perResultElement, times } from "../../kit/costs";
import { described, isSet, needRank, unfit } from "../../kit/needs";
import { computes, typeRule, type Check, type Infer } from "../../kit/rules";
import { derived, differ } from "../../kit/sizes";
import type { Value } from "../../kit/value";

const ADJOINT = transposedBy("adj_x", "adj_y");

/** It may be none, or empty. */
export function needBias(bias: Value, filter: Value, features: number): Finding | undefined {
  return bias.rank === 1 && bias.count ? needSameSize(filter, features, bias, 0) : undefined;
}

/** Its elements divide into rows as long as a dimension of the filter. */
function needRows(value: Value, filter: Value, axis: number): Finding | undefined {
  const [count, width] = [countOf(value).value, filter.size(axis).value];
  if (!count || !width || count % width === 0) return undefined;
  return unfit(value, `have a multiple of ${counted(width, "element")}`, described(filter));
}

function rowsOf(value: Value, filter: Value, axis: number): Size {
  return derived([countOf(value), filter.size(axis)], (count, width) => count / width);
}

/** The input is taken as rows as long as the filter's, and each gives a row of the output. */
const checkFullyConnected: Check = ([input, filter], [output], op) => {
  const misranked = needRank(filter, 2);
  if (misranked || !input.staticShape || !filter.staticShape) return misranked;
  if (!output || stringValue(op.attribute("weights_format")) !== "DEFAULT") return needRows(input, filter, 1);
  const ragged = needRows(input, filter, 1) ?? (output.staticShape && needRows(output, filter, 0));
  const [given, made] = [rowsOf(input, filter, 1), rowsOf(output, filter, 0)];
  if (ragged || !output.staticShape || !differ(given, made)) return ragged;
  const [units, depth] = filter.staticShape;
  return unfit(
    output,
    `have ${counted(given.value!, "row")} of ${units}`,
    `the input has ${counted(given.value!, "row")} of ${depth}`,
  );
};

const inferFullyConnected: Infer = ([input, filter, bias], _, op) => {
  const keepsDimensions = isSet(op, "keep_num_dims");
  const leading = keepsDimensions ? input.sizes?.slice(0, -1) : [rowsOf(input, filter, 1)];
  return (
    (keepsDimensions ? needSameSize(input, -1, filter, 1, "contracts") : needRows(input, filter, 1)) ??
    needBias(bias, filter, 0) ?? { sizes: leading?.concat(filter.size(0)), element: input.element }
  );
};

export const LAYERS: Refinements = {
  batch_matmul: all(
    typeRule(([x, y], [output], op) => needBatchProduct(x, y, output, ADJOINT([x, y], [output], op))),
    product(ADJOINT),
  ),
  fully_connected: all(
    typeRule(checkFullyConnected),
    computes(inferFullyConnected, ([input, filter]) => times(2, input.count, filter.size(0).value)),
  ),
  ...each(["softmax", "log_softmax"], softmax),
  // A square, a sum and a product.
  l2_normalization: computes(inferLike, perResultElement(3)),
  local_response_normalization: localResponse("radius", 0),
  resize_nearest_neighbor: moves(inferResize),
  resize_bilinear: computes(inferResize, perResultElement(BILINEAR_STEPS)),
  ...each(
    ["non_max_suppression_v4", "non_max_suppression_v5"],
    computes((operands, { length }) => suppressed(operands, operands[2].entry(), length), suppressionCost),
  ),
  rfft2d: realTransform(2),
};
