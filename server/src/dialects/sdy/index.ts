// Shardy's dialect, as JAX 0.10.2 has it.
import type { Attribute } from "../../core/attributes";
import type { FieldValue } from "../../core/fields";
import { assemble, each, type DialectSource, type Refinements } from "../assemble";
import { verifyAnnotation, verifySignatureShardings } from "./annotations";
import { MESH_NOTATIONS } from "./attributes";
import { EDGES } from "./edges";
import { FACTOR_NOTATIONS } from "./factors";
import type { Notation } from "./notation";
import { DESCRIBED, sdyOps } from "./ops";

const NOTATIONS = [...MESH_NOTATIONS, ...FACTOR_NOTATIONS, EDGES] as Notation<FieldValue>[];

/** As MLIR prints it. Absent for an attribute that is not this dialect's, or whose value is not known. */
export function sdySpelling(attribute: Attribute | undefined): string | undefined {
  const notation = NOTATIONS.find((each) => each.is(attribute));
  const value = notation?.in(attribute);
  return value === undefined ? undefined : notation!.text(value);
}

function tables(): Refinements[] {
  const ops = sdyOps();
  return [ops, each(Object.keys(ops), DESCRIBED)];
}

export const sdy: DialectSource = assemble("sdy", tables, {
  parseAttribute: (mnemonic, reader) => NOTATIONS.find((notation) => notation.mnemonic === mnemonic)?.parse(reader),
  verifyAttribute: verifyAnnotation,
  verifySymbol: verifySignatureShardings,
});
