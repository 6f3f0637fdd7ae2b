// If, Case, While and For, against the functions that they name. A function that is not there is no error.
import type { Attribute } from "../../core/attributes";
import type { Finding, OpView, Verifier } from "../../core/op";
import { I1, tensorType, type Type } from "../../core/types";
import { counted } from "../../text/wording";
import { all, rule, syntax, type Refinement, type Refinements } from "../assemble";
import { fault, firstFinding, shown } from "../findings";
import { functionTypeOf, symbolOf } from "../func/signature";
import { areCastCompatible } from "../tf-type/compatibility";
import { isControl, verifyControlsComeLast, withoutControls } from "./control";
import { GRAPH_FUNCTION } from "./function";
import { nodeSyntax } from "./node-syntax";
import { withVariants } from "./variants";

const NAMES_A_FUNCTION = /^[^@{]*@/;
const CONDITION = [tensorType(undefined, I1)];

function calleeOf(op: OpView, reference: Attribute | undefined): OpView | undefined {
  const name = reference?.kind === "dialect" && NAMES_A_FUNCTION.test(reference.text) && reference.references[0];
  const callee = name && name.kind === "symbol" ? op.lookUpSymbol(name.path) : undefined;
  return callee?.name === GRAPH_FUNCTION ? callee : undefined;
}

/** The data that an op passes to its functions, after the operands that it keeps for itself. */
function passed(op: OpView, kept: number): Type[] {
  return withoutControls(op.operandTypes).slice(kept);
}

function verifyCall(
  op: OpView,
  reference: Attribute | undefined,
  inputs: readonly Type[],
  results: readonly Type[] = op.resultTypes.slice(0, -1),
): Finding | undefined {
  const callee = calleeOf(op, reference);
  const signature = functionTypeOf(callee);
  if (!callee || !signature) return undefined;
  const name = symbolOf(callee);
  const compare = (own: readonly Type[], ours: readonly Type[], noun: string, verb: string): string | undefined => {
    if (own.length !== ours.length)
      return `${name} has ${counted(own.length, noun)}, but ${op.name} ${verb} ${ours.length}.`;
    const index = callee.attribute("generic") ? -1 : own.findIndex((type, at) => !areCastCompatible(type, ours[at]));
    if (index < 0) return undefined;
    return `${name} has ${shown(own[index])} as its ${noun} #${index}, but ${op.name} ${verb} ${shown(ours[index])}.`;
  };
  const parameters = signature.inputs.filter((_, index) => index % 2 === 0);
  const message =
    compare(parameters, inputs, "argument", "passes") ?? compare(signature.results, results, "result", "expects");
  if (message === undefined) return undefined;
  return { code: "signature-mismatch", message, related: { op: callee, message: `The signature of ${name}` } };
}

function verifyTypeList(op: OpView, name: string, types: readonly Type[], noun: string): Finding | undefined {
  const list = op.attribute(name);
  if (list?.kind !== "array") return undefined;
  if (list.elements.length !== types.length) {
    const message = `${op.name} has ${counted(types.length, noun)}, but '${name}' lists types for ${list.elements.length}.`;
    return fault("invalid-attribute", message);
  }
  return firstFinding(list.elements, (listed, index) => {
    if (listed.kind !== "type" || areCastCompatible(types[index], tensorType(undefined, listed.type))) return undefined;
    const message = `'${name}' of ${op.name} lists ${shown(listed.type)} for ${noun} #${index}, which is ${shown(types[index])}.`;
    return fault("type-mismatch", message);
  });
}

function verifyOneToken(op: OpView): Finding | undefined {
  if (op.resultTypes.findIndex(isControl) === op.resultTypes.length - 1) return undefined;
  return fault("structure", `The last result of ${op.name}, and no other, must be a control token.`);
}

/** `kept` operands come before those that `inputList` describes. */
function functional(kept: number, inputList: string, resultList: string, verifyCalls: Verifier): Refinement {
  return all(
    syntax(nodeSyntax),
    rule(
      (op) =>
        verifyControlsComeLast(op) ??
        verifyOneToken(op) ??
        verifyCalls(op) ??
        verifyTypeList(op, inputList, passed(op, kept), "argument") ??
        verifyTypeList(op, resultList, op.resultTypes.slice(0, -1), "result"),
    ),
  );
}

function verifyIf(op: OpView): Finding | undefined {
  return firstFinding(["then_branch", "else_branch"], (name) => verifyCall(op, op.attribute(name), passed(op, 1)));
}

function verifyCase(op: OpView): Finding | undefined {
  const branches = op.attribute("branches");
  if (branches?.kind !== "array") return undefined;
  return firstFinding(branches.elements, (branch) => verifyCall(op, branch, passed(op, 1)));
}

function verifyWhile(op: OpView): Finding | undefined {
  const carried = passed(op, 0);
  return verifyCall(op, op.attribute("cond"), carried, CONDITION) ?? verifyCall(op, op.attribute("body"), carried);
}

export const FUNCTIONAL_OPS: Refinements = {
  ...withVariants("If", functional(1, "Tin", "Tout", verifyIf)),
  ...withVariants("Case", functional(1, "Tin", "Tout", verifyCase)),
  ...withVariants("While", functional(0, "T", "T", verifyWhile)),
  // The body takes the counter, whose type is that of the third operand, and then what the loop carries.
  For: functional(3, "T", "T", (op) => verifyCall(op, op.attribute("body"), passed(op, 2))),
};
