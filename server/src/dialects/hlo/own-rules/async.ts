// A call that runs on another thread. Its bundle holds the callee's inputs, its results, and any further state.
import { stringValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { surelyDiffer, tupleType, type Type } from "../../../core/types";
import { shortened } from "../../../text/wording";
import { all, facts, rule, type Refinements } from "../../assemble";
import { compareTypeLists, fault, shown } from "../../findings";
import { signatureOf, symbolOf } from "../../func/signature";
import { free } from "../../kit/costs";
import { badAttribute, badType } from "../../kit/needs";
import { costs, type Check } from "../../kit/rules";
import { badSignature } from "../rules/support/regions";
import { needResultTypes, onceResolved } from "../rules/support/results";

const BUNDLE_SOURCES = ["mhlo.async_start", "mhlo.async_update"];

function componentsOf(type: Type | undefined): readonly Type[] | undefined {
  return type?.kind === "dialect" && type.name === "mhlo.async_bundle" ? type.parameters : undefined;
}

/** Several types make one component as a tuple. So does a lone tuple, or it would pass for several. */
function packed(types: readonly Type[]): Type {
  return types.length === 1 && types[0].kind !== "tuple" ? types[0] : tupleType(types);
}

function calleeOf(op: OpView): OpView | undefined {
  const reference = op.attribute("called_computation");
  return reference?.kind === "symbol" ? op.lookUpSymbol(reference.path) : undefined;
}

function verifyInputs(op: OpView): Finding | undefined {
  const callee = calleeOf(op);
  const signature = signatureOf(callee);
  if (!callee || !signature) return undefined;
  return compareTypeLists({
    found: op.operandTypes,
    expected: signature.inputs,
    noun: "operand",
    owner: `this ${op.name}`,
    authority: `${symbolOf(callee)} takes`,
    related: { op: callee, message: `The definition of ${symbolOf(callee)}` },
  });
}

function needThread(op: OpView, callee: OpView): Finding | undefined {
  const [asked, declared] = [op, callee].map((holder) => stringValue(holder.attribute("execution_thread")));
  if (declared === undefined)
    return fault(
      "invalid-attribute",
      `The callee of ${op.name}, ${symbolOf(callee)}, needs an execution_thread attribute.`,
    );
  if (asked === undefined || asked === declared) return undefined;
  return badAttribute(
    op,
    "execution_thread",
    `"${shortened(asked)}"`,
    `be "${shortened(declared)}", which ${symbolOf(callee)} runs on`,
  );
}

const needStart: Check = (_, [bundle], op) => {
  const [callee, components] = [calleeOf(op), componentsOf(bundle.type)];
  if (components && components.length < 2)
    return badType(bundle, "have 2 components or more, for the inputs and the results");
  const signature = signatureOf(callee);
  if (!callee || !signature || !components) return undefined;
  const mismatch = (index: number, expected: Type, verb: string): Finding | undefined =>
    surelyDiffer(components[index], expected)
      ? badSignature(
          `component #${index} of the bundle must be ${shown(expected)}, which ${symbolOf(callee)} ${verb}, but is ${shown(components[index])}`,
        )
      : undefined;
  return (
    needThread(op, callee) ??
    (surelyDiffer(components[0], tupleType(signature.inputs))
      ? mismatch(0, packed(signature.inputs), "takes")
      : undefined) ??
    mismatch(1, packed(signature.results), "returns")
  );
};

function needBundleSource(op: OpView): Finding | undefined {
  const source = op.definingOp(0);
  if (!source || BUNDLE_SOURCES.includes(source.name)) return undefined;
  return fault(
    "invalid-op",
    `The bundle of ${op.name} must come from ${BUNDLE_SOURCES.join(" or ")}, not from ${shortened(source.name)}.`,
  );
}

// The start has held the bundle against the callee, so the later ops need only the bundle.

const needUpdate: Check = ([bundle], results, op) =>
  needBundleSource(op) ?? needResultTypes(op, results, [bundle.type]);

const needDone: Check = ([bundle], results, op) => {
  const output = componentsOf(bundle.type)?.[1];
  return (
    needBundleSource(op) ??
    (output && needResultTypes(op, results, output.kind === "tuple" ? output.elements : [output]))
  );
};

export const ASYNC_RULES: Refinements = {
  async_start: all(facts({ resolvedSymbols: ["called_computation"] }), rule(verifyInputs), onceResolved(needStart)),
  async_update: all(costs(free), onceResolved(needUpdate)),
  async_done: all(costs(free), onceResolved(needDone)),
};
