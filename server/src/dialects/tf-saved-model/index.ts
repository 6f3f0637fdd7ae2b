import type { Finding, OpView } from "../../core/op";
import { counted } from "../../text/wording";
import { all, assemble, facts, rule, type DialectSource } from "../assemble";
import { arrayElements } from "../constants";
import { fault, shown } from "../findings";
import { FUNCTION, signatureOf, symbolOf } from "../func/signature";
import { shapeOf, shapesAgree, staticShapeOf } from "../shapes";
import { verifyAttributes } from "./attributes";
import { exportedNamesOf } from "./names";

function verifyGlobalTensor(op: OpView): Finding | undefined {
  const [declared, value] = [op.attribute("type"), op.attribute("value")];
  if (declared?.kind !== "type") return undefined;
  const { type } = declared;
  const valueType = value && "type" in value ? value.type : undefined;
  if (
    valueType &&
    (type.kind !== "tensor" || valueType.kind !== "tensor" || !shapesAgree(type.shape, shapeOf(valueType)))
  )
    return fault(
      "invalid-attribute",
      `The type and the value of ${op.name} must be tensors whose shapes agree, but are ${shown(type)} and ${shown(valueType)}.`,
    );
  if (op.attribute("is_mutable") || staticShapeOf(type)) return undefined;
  return fault(
    "invalid-attribute",
    `A ${op.name} without is_mutable needs a static shape, but its type is ${shown(type)}.`,
  );
}

function initializerFault(initializer: OpView): string | undefined {
  if (initializer.name !== FUNCTION) return `must be a ${FUNCTION}, but is a ${initializer.name}`;
  const results = signatureOf(initializer)?.results.length;
  if (results) return `must return nothing, but has ${counted(results, "result")}`;
  const { length } = exportedNamesOf(initializer);
  return length === 1 ? undefined : `must be exported under one name, but has ${length}`;
}

function verifySessionInitializer(op: OpView): Finding | undefined {
  const references = op.attribute("initializers");
  for (const reference of arrayElements(references) ?? []) {
    const initializer = reference.kind === "symbol" ? op.lookUpSymbol(reference.path) : undefined;
    const fault = initializer && initializerFault(initializer);
    if (!fault) continue;
    const message = `The initializer ${symbolOf(initializer)} ${fault}.`;
    return { code: "signature-mismatch", message, related: { op: initializer, message: "Defined here" } };
  }
  return undefined;
}

const OPS = {
  asset: rule(verifyAttributes),
  global_tensor: all(rule(verifyGlobalTensor), rule(verifyAttributes)),
  session_initializer: all(
    facts({ resolvedSymbols: ["initializers"] }),
    rule(verifySessionInitializer),
    rule(verifyAttributes),
  ),
};

export const tfSavedModel: DialectSource = assemble("tf_saved_model", [OPS], { verifySymbol: verifyAttributes });
