// None of these walks a graph, which is verified again at each edit in it.
import { integerValue } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import type { Finding, OpView } from "../../core/op";
import { surelyDiffer, type Type } from "../../core/types";
import { counted } from "../../text/wording";
import { all, facts, rule, type Refinements } from "../assemble";
import { fault, shown, terminatorOf } from "../findings";
import { ONCE } from "../region-flows";
import { broadcastShape, elementOf, shapeOf } from "../shapes";
import { withoutRef, withoutSubtypes } from "../tf-type/compatibility";
import { FETCH, GRAPH, ISLAND, SOURCE, YIELD } from "./names";
import { dataTypes, isControl } from "./types";
import { verifyHandedOn, verifyWrapper } from "./wrapper";

function verifyGraphChild(name: string): Finding | undefined {
  if (dialectOf(name) === "tf_executor" && name !== GRAPH) return undefined;
  return { code: "structure", message: `${name} can't stand directly in a ${GRAPH}. Put it in a ${ISLAND}.` };
}

function verifyGraph(op: OpView): Finding | undefined {
  const fetch = terminatorOf(op);
  return fetch && verifyHandedOn(fetch, op, dataTypes(fetch.operandTypes), op.resultTypes);
}

function verifyControlsLast(op: OpView): Finding | undefined {
  const firstControl = dataTypes(op.operandTypes).length;
  const late = op.operandTypes.findIndex((type, index) => index > firstControl && !isControl(type));
  if (late < 0) return undefined;
  return fault(
    "type-mismatch",
    `The control operands of ${op.name} come last, but operand #${late} is data and follows one.`,
  );
}

function verifyYield(op: OpView): Finding | undefined {
  const index = op.operandTypes.findIndex(isControl);
  if (index < 0) return undefined;
  return fault("type-mismatch", `Operand #${index} of ${op.name} is a control token, but an island yields only data.`);
}

function isRef(type: Type): boolean {
  return withoutRef(type) !== type;
}

/** An operand that the op may hand on as one of its results. */
function checkForwarded(op: OpView, operand: number, result: number): Finding | undefined {
  const [from, to] = [op.operandTypes[operand], op.resultTypes[result]];
  const refusal = (why: string): Finding =>
    fault(
      "type-mismatch",
      `${op.name} can't hand on operand #${operand}, ${shown(from)}, as result #${result}, ${shown(to)}: ${why}.`,
    );
  if (from.kind !== "tensor" || to.kind !== "tensor") return refusal("both must be tensors");
  if (isRef(to) && !isRef(from)) return refusal("only a ref can become a ref");
  const [given, taken] = [from, to].map((type) => elementOf(withoutSubtypes(withoutRef(type))));
  if (surelyDiffer(given, taken)) return refusal("their element types differ");
  const [fromShape, toShape] = [shapeOf(from), shapeOf(to)];
  return fromShape && toShape && !broadcastShape(fromShape, toShape)
    ? refusal("their shapes can't be broadcast together")
    : undefined;
}

function verifySwitchN(op: OpView): Finding | undefined {
  const outputs = op.resultTypes.length - 1;
  const stated = integerValue(op.attribute("num_outs"));
  if (stated !== outputs)
    return {
      code: "result-count",
      message: `${op.name} has ${counted(outputs, "data result")}, but its num_outs is ${stated}.`,
    };
  return dataTypes(op.resultTypes)
    .map((_, index) => checkForwarded(op, 0, index))
    .find(Boolean);
}

function verifyMerge(op: OpView): Finding | undefined {
  const inputs = dataTypes(op.operandTypes);
  if (inputs.length === 0) return { code: "operand-count", message: `${op.name} needs at least one data operand.` };
  return verifyControlsLast(op) ?? inputs.map((_, index) => checkForwarded(op, index, 0)).find(Boolean);
}

function verifySink(op: OpView): Finding | undefined {
  const source = op.definingOp(0);
  if (source?.name !== SOURCE) {
    const origin = source ? `a ${source.name}` : "a block's argument";
    return {
      code: "invalid-op",
      message: `The token of ${op.name} must come straight from a ${SOURCE}, not from ${origin}.`,
    };
  }
  const [input, output] = [op.operandTypes[1], source.isUnderstood ? source.resultTypes[0] : undefined];
  if (!output || !surelyDiffer(input, output)) return undefined;
  return {
    ...fault("type-mismatch", `${op.name} takes ${shown(input)}, but its source gives ${shown(output)}.`),
    related: { op: source, message: "The source" },
  };
}

export const RULES: Refinements = {
  graph: all(
    facts({
      regionFlow: { ...ONCE, wrapper: { terminator: FETCH, takesTokens: true } },
      actsThrough: "regions",
      verifyChild: verifyGraphChild,
    }),
    rule(verifyGraph),
  ),
  island: all(
    facts({
      regionFlow: { ...ONCE, wrapper: { terminator: YIELD, hasToken: true }, onlyAddsToken: true },
      actsThrough: "regions",
    }),
    rule(verifyWrapper),
  ),
  fetch: rule(verifyControlsLast),
  yield: rule(verifyYield),
  _SwitchN: rule(verifySwitchN),
  Merge: rule(verifyMerge),
  "NextIteration.Source": facts({ feedback: "source" }),
  "NextIteration.Sink": all(facts({ feedback: "sink" }), rule(verifySink)),
};
