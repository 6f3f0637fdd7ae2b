// Elementwise ops that their traits don't describe, or not in full.
import { complexType, I1, I32 } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { ARITHMETIC, carrying } from "../../families/arithmetic";
import {
  alike,
  broadcasted,
  elementwise,
  inferBroadcast,
  inferComparison,
  inferConversion,
  inferLike,
  inferRealPart,
  like,
  summation,
} from "../../families/elementwise";
import { needRank } from "../../kit/needs";
import { typeRule, type Infer } from "../../kit/rules";

const SPECIAL_FUNCTIONS = [
  ...["BesselI0", "BesselI1", "BesselJ0", "BesselJ1", "BesselK0", "BesselK0e", "BesselK1", "BesselK1e", "BesselY0"],
  ...["BesselY1", "Dawsn", "Erfinv", "Expint", "FresnelCos", "FresnelSin", "Ndtri", "Spence"],
];

/** A scalar stands for any shape, and so may an operand of unknown rank. */
const inferAlikeOrScalar: Infer = (operands) => {
  const tensors = operands.filter(({ rank }) => rank !== 0);
  return alike(tensors.length > 0 ? tensors : operands);
};

const inferScalarTruth = carrying(ARITHMETIC.convert, () => ({ sizes: [], element: I1 }));

/** A scalar is true unless it is zero, and any other tensor unless it is empty. */
const inferTruth: Infer = (operands, results, op) =>
  operands[0].rank === 0 ? inferScalarTruth(operands, results, op) : { sizes: [], element: I1 };

export const ELEMENTWISE: Refinements = {
  ...each(["Add", "AddV2"], elementwise(inferBroadcast, ARITHMETIC.add)),
  Sub: elementwise(inferBroadcast, ARITHMETIC.subtract),
  Mul: elementwise(inferBroadcast, ARITHMETIC.multiply),
  ...each(["Div", "TruncateDiv"], elementwise(inferBroadcast, ARITHMETIC.divide)),
  ...each(["Mod", "TruncateMod"], elementwise(inferBroadcast, ARITHMETIC.remainder)),
  FloorDiv: elementwise(inferBroadcast, ARITHMETIC.floorDivide),
  FloorMod: elementwise(inferBroadcast, ARITHMETIC.floorModulo),
  Maximum: elementwise(inferBroadcast, ARITHMETIC.maximum),
  Minimum: elementwise(inferBroadcast, ARITHMETIC.minimum),
  Neg: elementwise(inferLike, ARITHMETIC.negate),
  Abs: elementwise(inferLike, ARITHMETIC.abs),
  Square: elementwise(inferLike, ARITHMETIC.square),
  Less: elementwise(inferComparison, ARITHMETIC.less),
  LessEqual: elementwise(inferComparison, ARITHMETIC.lessOrEqual),
  Greater: elementwise(inferComparison, ARITHMETIC.greater),
  GreaterEqual: elementwise(inferComparison, ARITHMETIC.greaterOrEqual),
  ...each(["LogicalAnd", "BitwiseAnd"], elementwise(inferBroadcast, ARITHMETIC.and)),
  ...each(["LogicalOr", "BitwiseOr"], elementwise(inferBroadcast, ARITHMETIC.or)),
  BitwiseXor: elementwise(inferBroadcast, ARITHMETIC.xor),
  ...each(["LogicalNot", "Invert"], elementwise(inferLike, ARITHMETIC.not)),
  ...each(["Cast", "_HostCast"], elementwise(inferConversion, ARITHMETIC.convert)),
  ...each(["AsString", "PopulationCount", "StochasticCastToInt"], elementwise(inferConversion)),
  ...each(["AddN", "AccumulateNV2"], summation),
  ...each(["Xlog1py", "RiscAdd"], elementwise(inferBroadcast)),
  ...each([...SPECIAL_FUNCTIONS, "InvGrad", "ClipByValue", "XlaReducePrecision"], elementwise(inferLike)),
  ...each(["Real", "Imag", "Angle", "ComplexAbs"], elementwise(inferRealPart)),
  ...each(
    ["IsFinite", "IsInf", "IsNan", "RegexFullMatch", "StaticRegexFullMatch"],
    elementwise(([input]) => like(input, I1)),
  ),
  ToBool: all(
    typeRule((_, [predicate]) => needRank(predicate, 0)),
    elementwise(inferTruth),
  ),
  Bucketize: elementwise(([input]) => like(input, I32)),
  Complex: elementwise((parts) => broadcasted(parts, complexType(parts[0].element))),
  ApproximateEqual: elementwise((operands) => alike(operands, I1)),
  Betainc: elementwise(inferAlikeOrScalar),
};
