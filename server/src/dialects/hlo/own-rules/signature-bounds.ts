import type { Finding, OpView } from "../../../core/op";
import { fault } from "../../findings";
import { signatureOf, symbolOf } from "../../func/signature";
import { faultInBounds } from "../bounds";

/** Bounds that don't fit their tensor show where the type is declared, and not only where an op uses it. */
export function verifySignatureBounds(op: OpView): Finding | undefined {
  const signature = signatureOf(op);
  const clause = signature && (faultInBounds(signature.inputs) ?? faultInBounds(signature.results));
  return clause ? fault("invalid-type", `In the signature of ${symbolOf(op)}, ${clause}.`) : undefined;
}
