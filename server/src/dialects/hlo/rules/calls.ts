// Ops whose meaning is elsewhere: in the runtime, or in a function.
import { stringValue } from "../../../core/attributes";
import { dialectOf } from "../../../core/dialect";
import type { Finding, OpView } from "../../../core/op";
import { surelyDiffer, type Type } from "../../../core/types";
import { counted, shortened } from "../../../text/wording";
import { all, facts, rule, type Refinement, type Refinements } from "../../assemble";
import { calls, plainCall } from "../../calls";
import { arrayElements, booleanValue, integersOf } from "../../constants";
import { fault, firstFinding, shown } from "../../findings";
import { compareCall, FUNCTION, signatureOf, symbolOf } from "../../func/signature";
import { badAttribute, badType } from "../../kit/needs";
import { costs } from "../../kit/rules";
import { Value } from "../../kit/value";
import { integerOf } from "./support/attributes";
import { namedList, needPermutation } from "./support/lists";
import { onceResolved } from "./support/results";
import { needAliases, outputOf } from "./support/tuples";

const TYPED_FFI = 4;
const COMPOSITE_NAME = /^[a-zA-Z]\w*(?:\.[\w$]+)+$/;

/** Custom calls that only tell the compiler something. */
const ANNOTATIONS = ["Sharding", "SPMDFullToShardShape", "SPMDShardToFullShape", "shape_assertion"];

function needLayouts(op: OpView, side: "operand" | "result", types: readonly Type[]): Finding | undefined {
  const name = `${side}_layouts`;
  const layouts = arrayElements(op.attribute(name));
  if (layouts && layouts.length !== types.length)
    return badAttribute(
      op,
      name,
      `a list of ${layouts.length}`,
      `have ${counted(types.length, "layout")}, one for each ${side}`,
    );
  return firstFinding(layouts, (layout, index) => {
    const [type, axes] = [types[index], integersOf(layout)];
    const [value, list] = [new Value(op, side, index, type), namedList(op, `${name}[${index}]`, axes ?? [])];
    if (type.kind === "tuple") return badType(value, "not be a tuple, which can't be given a layout");
    if (axes?.length && !("shape" in type)) return list.unfit(`be empty, because ${side} #${index} is ${shown(type)}`);
    return axes && type.kind === "tensor" && type.shape ? needPermutation(list, value) : undefined;
  });
}

function needAllLayouts(op: OpView): Finding | undefined {
  if (!op.attribute("operand_layouts") !== !op.attribute("result_layouts"))
    return fault("invalid-attribute", `${op.name} needs both operand_layouts and result_layouts, or neither.`);
  const output = outputOf(op);
  return (
    needLayouts(op, "operand", op.operandTypes) ??
    needLayouts(op, "result", output.kind === "tuple" ? output.elements : [output])
  );
}

function differAsTensors(from: Type, to: Type): boolean {
  return surelyDiffer(from, to) && from.kind !== "memref" && to.kind !== "memref";
}

function needBackendConfig(op: OpView): Finding | undefined {
  const kind = op.attribute("backend_config")?.kind;
  const version = op.attribute("api_version") ? integerOf(op, "api_version") : 1;
  if (version === undefined || version > TYPED_FFI || kind !== (version === TYPED_FFI ? "string" : "dictionary"))
    return undefined;
  const demand = version === TYPED_FFI ? "be a dictionary, as" : "be a string, unless";
  return badAttribute(op, "backend_config", `a ${kind}`, `${demand} api_version is ${TYPED_FFI} (typed FFI)`);
}

function needCompositeName(op: OpView): Finding | undefined {
  const name = stringValue(op.attribute("name"));
  if (name === undefined || COMPOSITE_NAME.test(name)) return undefined;
  return badAttribute(op, "name", `"${shortened(name)}"`, 'be of the form "namespace.op"');
}

function verifyDecomposition(op: OpView): Finding | undefined {
  const reference = op.attribute("decomposition");
  const callee = reference?.kind === "symbol" ? op.lookUpSymbol(reference.path) : undefined;
  if (!callee) return undefined;
  const name = symbolOf(callee);
  const related = { op: callee, message: `The definition of ${name}` };
  if (callee.name !== FUNCTION) {
    const message = `${name} is a ${callee.name}, but the decomposition of ${op.name} must be a ${FUNCTION}.`;
    return { code: "signature-mismatch", message, related };
  }
  const signature = signatureOf(callee);
  return signature && compareCall(op, name, signature, { owner: `this ${op.name}`, related });
}

/** With no `has_side_effect`, StableHLO's has no effects, and MHLO's may have any. */
const withCustomEffects: Refinement = (definition) => ({
  ...definition,
  effectsFrom: (attributes) =>
    (booleanValue(attributes.get("has_side_effect")) ?? dialectOf(definition.name) === "mhlo") ? undefined : [],
});

export const CALL_RULES: Refinements = {
  composite: all(
    calls(plainCall("decomposition", "the composite's decomposition")),
    facts({ resolvedSymbols: ["decomposition"] }),
    rule(needCompositeName),
    rule(verifyDecomposition),
  ),
  custom_call: all(
    withCustomEffects,
    costs((_, __, op) => (ANNOTATIONS.includes(stringValue(op.attribute("call_target_name")) ?? "") ? 0 : undefined)),
    onceResolved((_, __, op) => needAllLayouts(op) ?? needAliases(op, differAsTensors) ?? needBackendConfig(op)),
  ),
};
