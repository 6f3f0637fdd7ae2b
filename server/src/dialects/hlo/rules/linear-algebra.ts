// Matrix decompositions and Fourier transforms.
import type { Finding } from "../../../core/op";
import { complexType, DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { booleanValue } from "../../constants";
import { firstFinding } from "../../findings";
import { needSameSize } from "../../kit/agreement";
import { times } from "../../kit/costs";
import { badAttribute, badType, briefList, briefShape, needRankAtLeast, needSameRank, unfit } from "../../kit/needs";
import type { Cost, Reader } from "../../kit/rules";
import { differ, fixed } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { shapesAgree } from "../../shapes";
import { enumOf } from "./support/attributes";
import { realPart } from "./support/elements";
import { listOf } from "./support/lists";
import { verified, type BoundedOutcome } from "./support/results";
import { withBounds } from "./support/tensors";

const FFT_TYPES = ["FFT", "IFFT", "RFFT", "IRFFT"];

function needSquare(a: Value): Finding | undefined {
  return (
    needRankAtLeast(a, 2) ??
    (differ(a.size(-2), a.size(-1)) ? unfit(a, "be square in its last two dimensions") : undefined)
  );
}

const triangularSolve: Reader<BoundedOutcome> = ([a, b], _, op) => {
  if (enumOf(op, "transpose_a") === "TRANSPOSE_INVALID")
    return badAttribute(op, "transpose_a", "TRANSPOSE_INVALID", "be NO_TRANSPOSE, TRANSPOSE or ADJOINT");
  const isLeft = booleanValue(op.attribute("left_side"));
  return (
    needSquare(a) ??
    needSameRank(b, a) ??
    firstFinding(a.shape?.slice(0, -2), (_, axis) => needSameSize(a, axis, b, axis)) ??
    (isLeft === undefined
      ? undefined
      : needSameSize(a, -1, b, isLeft ? -2 : -1, `has left_side = ${isLeft}, so it pairs`)) ??
    withBounds(b)
  );
};

const fft: Reader<BoundedOutcome> = ([operand], _, op) => {
  const [kind, list] = [enumOf(op, "fft_type"), listOf(op, "fft_length")];
  if (!kind || !FFT_TYPES.includes(kind) || !list) return undefined;
  const [lengths, { element }, isFromReal] = [list.values, operand, kind === "RFFT"];
  if (lengths.length < 1 || lengths.length > 3) return list.unfit("have 1 to 3 values");
  if (isFromReal ? element.text !== "f32" && element.text !== "f64" : element.kind !== "complex")
    return badType(operand, `have ${isFromReal ? "f32 or f64" : "complex"} elements for an ${kind}`);
  const misfit = needRankAtLeast(operand, lengths.length);
  if (misfit || kind === "FFT" || kind === "IFFT") return misfit ?? withBounds(operand);

  // The spectrum of a real signal is symmetric, so only half of its last dimension is kept.
  const length = lengths.at(-1)!;
  const half = length === 0 ? DYNAMIC : Math.trunc(length / 2) + 1;
  const expected = isFromReal ? lengths : [...lengths.slice(0, -1), half];
  if (!shapesAgree(operand.shape?.slice(-lengths.length), expected))
    return unfit(
      operand,
      `have a shape that ends in ${briefShape(expected)}, for an ${kind} of fft_length ${briefList(lengths)}`,
    );
  const last = !isFromReal ? fixed(length) : length === 0 ? operand.size(-1) : fixed(half);
  return withBounds(operand, ({ sizes }) => ({
    sizes: sizes && [...sizes.slice(0, -1), last],
    element: isFromReal ? complexType(element) : realPart(element),
  }));
};

/** XLA counts a complex multiply-add as 8, and multiplies the logarithms of the lengths. */
const fftCost: Cost = ([operand], _, op) => {
  const stages = listOf(op, "fft_length")?.values.map((length) => Math.floor(Math.log2(Math.max(length, 1))));
  return stages && times(8, operand.count, ...stages.slice(0, 3));
};

export const LINEAR_ALGEBRA_RULES: Refinements = {
  cholesky: verified(
    ([a]) => needSquare(a) ?? withBounds(a),
    ([a]) => {
      const cubed = times(a.count, a.size(-1).value);
      return cubed && Math.floor(cubed / 3);
    },
  ),
  fft: verified(fft, fftCost),
  triangular_solve: verified(triangularSolve, ([a, b]) => times(2, b.count, a.size(-1).value)),
};
