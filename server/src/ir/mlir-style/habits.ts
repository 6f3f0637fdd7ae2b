import type { Attribute, AttributeMap } from "../../core/attributes";
import type { Operation } from "../ir";
import type { CustomForms } from "../printer";

/** What MLIR's printing takes from the dialects. */
export interface PrintingHabits {
  /** The name that an op asks for each of its results, without `%`. One with none joins the group before, or is numbered. */
  resultNames(op: Operation): readonly (string | undefined)[];
  /** The attributes that it keeps as properties. */
  propertyNames(op: Operation): readonly string[];
  /** Its attributes, with those that MLIR fills in. */
  withDefaults(op: Operation): AttributeMap;
  /** By an op's name, the custom forms that MLIR prints even where they lose something. */
  readonly lossyForms: CustomForms;
  /** Whether all of the above is known for the op, and its custom syntax prints as MLIR's does. */
  isKnown(op: Operation): boolean;
  /** How MLIR prints a type or an attribute of a dialect, if that is known. */
  spelling(text: string, attribute?: Attribute): string | undefined;
  /** The printed module, where MLIR lays out an op's custom syntax otherwise. */
  respaced(text: string): string;
}
