// Ops on variables and tensor lists, whose types say what they hold.
import type { Inferred, Size } from "../../../core/inference";
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { alike, like } from "../../families/elementwise";
import { moves } from "../../families/moving";
import { free, perOperandElement } from "../../kit/costs";
import { badType, integerOr, needRank, needScalarOrVector } from "../../kit/needs";
import { SCALAR } from "../../kit/outcomes";
import { computes, costs, refinedRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { dependingOn, fixed, merged, UNKNOWN } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { isResource, subtypesOf } from "../../tf-type/compatibility";
import { contentOf, declaredShape, elementHeld } from "./declared";

/** TensorFlow derives the op's `dtype` from the subtype. */
function needOneSubtype(handle: Value): Finding | undefined {
  if (subtypesOf(handle.type).length === 1) return undefined;
  const example = `tensor<!tf_type.${isResource(handle.type) ? "resource" : "variant"}<tensor<2xf32>>>`;
  return badType(handle, `have exactly one subtype, as in ${example}`);
}

const checkNewList: Check = ([elementShape, count], [list]) =>
  needOneSubtype(list) ?? needScalarOrVector(elementShape) ?? needRank(count, 0);

/** What a list holds, by its type and by an operand in which -1 is an unknown size. A scalar there is an unknown rank. */
function itemOf(list: Value, elementShape: Value, ...leading: Size[]): Inferred {
  const held = contentOf(list);
  const stated = elementShape.rank === 1 ? elementShape.elements() : undefined;
  const item = merged([held.sizes, stated?.map((size) => (size.value === DYNAMIC ? dependingOn([size]) : size))]);
  return { sizes: item && [...leading, ...item], element: elementHeld(list) };
}

const inferStack: Infer = ([list, elementShape], _, op) => {
  const length = integerOr(op, "num_elements", DYNAMIC);
  return itemOf(list, elementShape, length < 0 ? UNKNOWN : fixed(length));
};

const inferRead: Infer = (variables) =>
  variables.map((variable) => ({ sizes: contentOf(variable).sizes, element: elementHeld(variable) }));

export const HANDLES: Refinements = {
  VarHandleOp: all(
    typeRule((_, [handle]) => needOneSubtype(handle)),
    moves(() => SCALAR),
  ),
  ...each(["ReadVariableOp", "_ReadVariablesOp"], moves(inferRead)),
  ...each(
    ["VarIsInitializedOp", "IsVariableInitialized", "TensorListLength", "TensorArraySizeV3"],
    moves(() => SCALAR),
  ),
  ...each(["AssignAddVariableOp", "AssignSubVariableOp"], costs(perOperandElement(1, 1))),
  ...each(
    ["AssignAdd", "AssignSub"],
    computes((operands) => alike(operands), perOperandElement(1, 1)),
  ),
  Assign: moves(([variable, value]) => like(value, variable.element)),
  ...each(
    ["EmptyTensorList", "TensorListReserve"],
    all(
      refinedRule(checkNewList),
      moves(() => SCALAR),
    ),
  ),
  ...each(
    ["TensorListFromTensor", "TensorListScatter", "TensorListScatterV2", "TensorListSplit"],
    moves(() => SCALAR),
  ),
  ...each(
    ["TensorListSetItem", "TensorListPushBack", "TensorListResize", "TensorListScatterIntoExistingList"],
    moves(([list]) => ({ ...SCALAR, element: list.element })),
  ),
  ...each(
    ["HashTableV2", "MutableHashTableV2", "MutableHashTableOfTensorsV2", "MutableDenseHashTableV2"],
    moves(() => SCALAR),
  ),
  ...each(
    ["LookupTableSizeV2", "TensorArrayWriteV3", "TensorArrayScatterV3", "TensorArraySplitV3"],
    moves(() => SCALAR),
  ),
  ...each(
    ["OptionalFromValue", "OptionalNone", "OptionalHasValue", "IteratorV2", "AnonymousIterator"],
    moves(() => SCALAR),
  ),
  ...each(
    ["RangeDataset", "TensorSliceDataset", "BatchDatasetV2", "RepeatDataset", "TakeDataset", "PrefetchDataset"],
    moves(() => SCALAR),
  ),
  VariableV2: moves((_operands, _results, op) => declaredShape(op)),
  StackPushV2: moves(([, item]) => like(item)),
  TensorListStack: all(
    refinedRule(([, elementShape]) => needScalarOrVector(elementShape)),
    moves(inferStack),
  ),
  TensorListGetItem: moves(([list, , elementShape]) => itemOf(list, elementShape)),
  TensorListGather: moves(([list, indices, elementShape]) => itemOf(list, elementShape, indices.size(0))),
  TensorListPopBack: moves(([list, elementShape]) => [like(list), itemOf(list, elementShape)]),
  ...each(
    [
      ...["AssignVariableOp", "DestroyResourceOp", "DisableCopyOnRead", "MlirLocalVarOp", "_VarHandlesOp"],
      ...["Variable", "TemporaryVariable", "DestroyTemporaryVariable"],
      ...["PushBackBatch", "ElementShape", "Concat", "ConcatV2", "ConcatLists"].map((name) => `TensorList${name}`),
      ...["", "Read", "Gather", "Concat", "Grad", "Close"].map((name) => `TensorArray${name}V3`),
      ...["StackV2", "StackPopV2", "StackCloseV2"],
    ],
    costs(free),
  ),
};
