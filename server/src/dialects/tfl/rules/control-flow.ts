// The ops of tfl that have regions or callees. TensorFlow asks nothing of tfl.if beyond what the catalog says.
import type { Finding, OpView } from "../../../core/op";
import { counted } from "../../../text/wording";
import { all, rule, type Refinements } from "../../assemble";
import { calls } from "../../calls";
import { fault, firstFinding, shown } from "../../findings";
import { described, needShape } from "../../kit/needs";
import { contextRule } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { CHOICE, flowing, ONCE, WHILE } from "../../region-flows";
import { shapeOf, shapesAgree } from "../../shapes";
import { verifyWrapper } from "../../tf-executor/wrapper";

const FAKE_QUANT = /^tf\.FakeQuantWithMinMax(Args|Vars|VarsPerChannel)$/;

function verifyWhile(op: OpView): Finding | undefined {
  const { operandTypes, resultTypes } = op;
  if (operandTypes.length !== resultTypes.length)
    return fault(
      "signature-mismatch",
      `${op.name} has a result for each operand, but here it has ${counted(operandTypes.length, "operand")} and ${counted(resultTypes.length, "result")}.`,
    );
  const [condition, body] = op.regions.map(({ blocks }) => blocks[0]?.argumentTypes);
  if (!condition || !body) return undefined;
  if (condition.length !== body.length)
    return fault(
      "signature-mismatch",
      `The condition of ${op.name} takes ${counted(condition.length, "argument")}, but its body takes ${body.length}.`,
    );
  return firstFinding(condition, (type, index) =>
    "shape" in type === "shape" in body[index] && shapesAgree(shapeOf(type), shapeOf(body[index]))
      ? undefined
      : fault(
          "signature-mismatch",
          `Argument #${index} of ${op.name} is ${shown(type)} in the condition, but ${shown(body[index])} in the body.`,
        ),
  );
}

function checkCustomTf([input]: Value[], [output]: Value[], op: OpView): Finding | undefined {
  const wrapped = op.regions[0].blocks[0]?.ops()[0];
  if (!wrapped || !FAKE_QUANT.test(wrapped.name)) return undefined;
  if (op.resultTypes.length === 1) return needShape(output, input?.shape, () => described(input));
  const message = `${op.name} around a ${wrapped.name} has 1 result, but here it has ${op.resultTypes.length}.`;
  return { code: "result-count", message };
}

export const CONTROL_FLOW: Refinements = {
  if: flowing(CHOICE),
  while: all(flowing(WHILE), rule(verifyWhile)),
  custom_tf: all(flowing({ runs: ONCE.runs }), contextRule(checkCustomTf)),
  control_node: all(flowing({ ...ONCE, onlyAddsToken: true }), rule(verifyWrapper)),
  call_once: calls({
    attribute: "session_init_function",
    role: "the initializer, run once",
    runs: "once",
    isString: true,
  }),
};
