// The rules of every op that is like a function, whatever its dialect.
import { stringValue } from "../core/attributes";
import type { Finding, OpView } from "../core/op";
import { shortened } from "../text/wording";
import { compareTypeLists, fault } from "./findings";
import { functionTypeOf, symbolOf } from "./func/signature";
import { argumentsOf } from "./region-checks";

function verifySlotAttributes(op: OpView, name: string, noun: string, count: number): Finding | undefined {
  const list = op.attribute(name);
  if (list?.kind !== "array") return undefined;
  if (list.elements.length !== count) {
    const message = `'${name}' of ${symbolOf(op)} needs one dictionary for each ${noun}, which makes ${count}, but has ${list.elements.length}.`;
    return fault("invalid-attribute", message);
  }
  const bare = list.elements
    .flatMap((element) => (element.kind === "dictionary" ? [...element.entries.keys()] : []))
    .find((key) => !key.includes("."));
  if (bare === undefined) return undefined;
  const message = `The name of an attribute on a function's ${noun} starts with a dialect and a dot, but '${shortened(bare)}' doesn't.`;
  return fault("invalid-attribute", message);
}

export function verifyFunctionLike(op: OpView): Finding | undefined {
  const signature = functionTypeOf(op);
  if (!signature) return fault("invalid-attribute", `The function_type of ${op.name} must be a function type.`);
  const inAttributes =
    verifySlotAttributes(op, "arg_attrs", "argument", signature.inputs.length) ??
    verifySlotAttributes(op, "res_attrs", "result", signature.results.length);
  if (inAttributes || op.regions[0].blocks.length === 0) return inAttributes;
  const owner = "the entry block";
  const authority = "the function's type has";
  return compareTypeLists({
    found: argumentsOf(op, 0),
    expected: signature.inputs,
    noun: "argument",
    owner,
    authority,
  });
}

export function verifyDeclarationIsHidden(op: OpView): Finding | undefined {
  const isPublic = (stringValue(op.attribute("sym_visibility")) ?? "public") === "public";
  if (!isPublic || op.regions[0].blocks.length > 0) return undefined;
  return fault("structure", `${symbolOf(op)} has no body, so it can't be public. Write '${op.name} private'.`);
}
