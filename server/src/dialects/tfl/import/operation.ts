import type { DialectRegistry } from "../../../core/dialect";
import type { OpDefinition } from "../../../core/op";
import type { Bytes } from "../../../tflite/bytes";
import type { Piece } from "./stored";

/** What a node becomes, apart from its operands and results. */
export interface Operation {
  readonly name: string;
  /** With it, an attribute that the op doesn't declare is not written as a property. */
  readonly definition?: OpDefinition;
  /** One whose text is absent is left out. */
  readonly attributes: Readonly<Record<string, Piece | readonly Piece[] | undefined>>;
  /** A region calls its subgraph, or holds it, or is empty. */
  readonly regions?: readonly ({ readonly calls: number } | { readonly holds: number } | undefined)[];
}

export interface NodeContext {
  readonly file: Bytes;
  readonly dialects: DialectRegistry;
  /** The node, for messages. */
  readonly where: string;
  /** The name of a subgraph's function, which is then kept. */
  functionFor(subgraph: number): string;
}
