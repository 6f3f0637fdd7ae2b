// Ops whose results are their operands.
import type { Inferred } from "../../../core/inference";
import { each, type Refinements } from "../../assemble";
import { unchanged } from "../../families/elementwise";
import { moves } from "../../families/moving";
import { free } from "../../kit/costs";
import { needShape } from "../../kit/needs";
import { costs, type Infer } from "../../kit/rules";
import { merged, shapeFrom } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { withoutRef } from "../../tf-type/compatibility";
import { shapeAttribute } from "./declared";

function passed(operand: Value): Inferred {
  return unchanged(operand, withoutRef(operand.element));
}

const inferEnsured: Infer = ([input], _, op) => {
  const sizes = shapeAttribute(op);
  const finding = sizes && needShape(input, shapeFrom(sizes), () => "its attribute 'shape' says so");
  return finding ?? { ...passed(input), sizes: merged([input.sizes, sizes]) };
};

export const IDENTITIES: Refinements = {
  ...each(
    [
      ...["Identity", "RefIdentity", "Snapshot", "DeepCopy", "Copy", "CopyHost", "GuaranteeConst", "_EagerConst"],
      ...["StopGradient", "PreventGradient", "CheckNumerics", "CheckNumericsV2", "Print", "LoopCond"],
      ...["DebugIdentity", "DebugIdentityV3", "DebugGradientIdentity", "DebugGradientRefIdentity"],
      ...["XlaSharding", "XlaClusterOutput", "XlaSetBound", "TPUCopyWithLayout"],
      ...["DTensorLayout", "Relayout", "RelayoutLike", "CopyToMesh", "CopyToMeshGrad"],
    ],
    moves(([input]) => passed(input)),
  ),
  ...each(
    [
      "IdentityN",
      "XlaOptimizationBarrier",
      "_ArrayToList",
      "_ListToArray",
      "TPUCopyWithDynamicShape",
      "TPUAnnotateTensorsWithDynamicShape",
    ],
    moves((operands) => operands.map(passed)),
  ),
  EnsureShape: moves(inferEnsured),
  // A placeholder may be fed another shape than that of its default.
  ...each(["PlaceholderWithDefault", "DebugIdentityV2", "NoOp", "Assert", "PrintV2"], costs(free)),
};
