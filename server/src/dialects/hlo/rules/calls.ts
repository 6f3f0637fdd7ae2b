// Ops whose meaning is elsewhere: in the runtime, or in a function.
import { stringValue, type Attribute } from "../../../core/attributes";
import type { Fields } from "../../../core/fields";
import { dialectOf } from "../../../core/op-definition";
import type { Finding, OpView } from "../../../core/op-view";
import { surelyDiffer, tupleType, type Type } from "../../../core/types";
import { counted, shortened } from "../../../text/wording";
import { all, facts, rule, type Refinement, type Refinements } from "../../assemble";
import { calls, plainCall } from "../../calls";
import { arrayElements, booleanValue, integersOf } from "../../constants";
import { shown } from "../../findings";
import { compareCall, FUNCTION, signatureOf, symbolOf } from "../../func/signature";
import { rankOf } from "../../shapes";
import {
  checkAxes,
  checkOnePerAxis,
  fieldsOf,
  integerOf,
  listed,
  listField,
  numberField,
  type NamedList,
} from "./support/attributes";
import { badAttribute, badType, type Problems } from "./support/problems";
import { hloRule } from "./support/rule";

const TYPED_FFI = 4;
const COMPOSITE_NAME = /^[a-zA-Z]\w*(?:\.[\w$]+)+$/;

function* checkLayouts(noun: "operand" | "result", types: readonly Type[], layouts: Attribute): Problems {
  if (layouts.kind !== "array") return;
  if (layouts.elements.length !== types.length)
    yield badAttribute(
      `${noun}_layouts has ${counted(layouts.elements.length, "layout")}, for ${counted(types.length, noun)}`,
    );
  for (const [index, type] of types.entries()) {
    const [owner, name] = [`${noun} #${index}`, `${noun}_layouts[${index}]`];
    if (type.kind === "tuple") yield badType(`${owner} is a tuple, which can't be given a layout`);
    const [values, rank] = [integersOf(layouts.elements[index]), rankOf(type)];
    if (values?.length && !("shape" in type))
      yield badAttribute(`${name} must be empty, as ${owner} is ${shown(type)}`);
    if (!values || rank === undefined || type.kind !== "tensor") continue;
    yield* checkOnePerAxis({ name, values }, rank, owner);
    yield* checkAxes([{ name, values }], rank, owner);
  }
}

function* partAt(whole: Type, path: NamedList): Problems<Type> {
  let part = whole;
  for (const index of path.values) {
    if (part.kind === "tuple" && part.elements[index]) part = part.elements[index];
    else
      yield badAttribute(
        `an alias has ${path.name} = ${listed(path.values)}, which leads to no part of ${shown(whole)}`,
      );
  }
  return part;
}

function* checkAlias({ operandTypes }: OpView, output: Type, alias: Fields): Problems {
  const index = numberField(alias, "operand_index");
  if (!operandTypes[index])
    yield badAttribute(
      `an alias has operand_index = ${index}, but the op has ${counted(operandTypes.length, "operand")}`,
    );
  const from = yield* partAt(operandTypes[index], listField(alias, "operand_tuple_indices"));
  const to = yield* partAt(output, listField(alias, "output_tuple_indices"));
  if (surelyDiffer(from, to) && from.kind !== "memref" && to.kind !== "memref")
    yield badType(`an output of ${shown(to)} can't be an alias of an operand of ${shown(from)}`);
}

function* checkBackendConfig(op: OpView): Problems {
  const kind = op.attribute("backend_config")?.kind;
  const version = op.attribute("api_version") ? integerOf(op, "api_version") : 1;
  if (version === undefined || version > TYPED_FFI) return;
  if (version === TYPED_FFI && kind === "string")
    yield badAttribute(`backend_config must be a dictionary, not a string, as api_version is ${TYPED_FFI} (typed FFI)`);
  if (version !== TYPED_FFI && kind === "dictionary")
    yield badAttribute(
      `backend_config must be a string, not a dictionary, unless api_version is ${TYPED_FFI} (typed FFI)`,
    );
}

function* checkCustomCall(op: OpView): Problems {
  // Several results count as one tuple of them.
  const output = op.resultTypes.length === 1 ? op.resultTypes[0] : tupleType(op.resultTypes);
  const [operandLayouts, resultLayouts] = [op.attribute("operand_layouts"), op.attribute("result_layouts")];
  if (operandLayouts && resultLayouts) {
    yield* checkLayouts("operand", op.operandTypes, operandLayouts);
    yield* checkLayouts("result", output.kind === "tuple" ? output.elements : [output], resultLayouts);
  } else if (operandLayouts ?? resultLayouts) {
    yield badAttribute("operand_layouts and result_layouts must both be given, or neither");
  }
  const aliases = op.attribute("output_operand_aliases");
  for (const alias of arrayElements(aliases) ?? []) {
    const fields = fieldsOf(alias);
    if (fields) yield* checkAlias(op, output, fields);
  }
  yield* checkBackendConfig(op);
}

function* checkCompositeName(op: OpView): Problems {
  const name = stringValue(op.attribute("name"));
  if (name !== undefined && !COMPOSITE_NAME.test(name))
    yield badAttribute(`the name must be of the form "namespace.op", but is "${shortened(name)}"`);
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
    hloRule(checkCompositeName),
    rule(verifyDecomposition),
  ),
  custom_call: all(withCustomEffects, hloRule(checkCustomCall)),
};
