import type { DiagnosticCode, Severity } from "../core/diagnostics";
import type { Dialects } from "../core/lints";
import type { Definition, Item, Op, Place, Region } from "../syntax/tree";
import { shortened } from "../text/wording";
import type { AliasResolver } from "./aliases";
import type { Dominators } from "./dominance";
import type { Names } from "./names";

/** What the checks know of the section that an item is in. */
export interface Context {
  readonly dialects: Dialects;
  readonly names: Names;
  readonly aliases: AliasResolver;
  /** The section has an old spelling, so today's rules for ops may not be the ones that it was written for. */
  readonly isLegacy: boolean;
  /** See `DocumentOptions`. */
  readonly takesShortCuts: boolean;
  /** The ops whose blocks a rule has read op by op. An edit in the midst of any other can't change its verdict. */
  readonly readThrough: WeakSet<Op>;
  /** The ops whose rules have asked for the source of an operand, or for its other uses. */
  readonly farSighted: Set<Op>;
  dominators(region: Region): Dominators;
}

/** A diagnostic before it has offsets. */
export interface Fault {
  /** The item that has the place, if not the one that was checked. */
  readonly item?: Item;
  readonly place: Place;
  readonly code: DiagnosticCode;
  readonly severity?: Severity;
  /** The attribute on whose name it shows, if that can be found. */
  readonly attribute?: string;
  readonly missingAttribute?: string;
  readonly blamesParent?: boolean;
  /** Lazy, because most faults are only counted. A suggestion is costly, so it can be left out. */
  readonly describe: (suggests: boolean) => string;
  readonly related?: { readonly item: Item; readonly place: Place; readonly message: string };
}

export function definedHere(definition: Definition): Fault["related"] {
  return { item: definition.item, place: definition, message: `${shortened(definition.name)} is defined here` };
}
