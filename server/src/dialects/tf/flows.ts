// Lists of values that flow into each other, as the operands of a loop do into its body.
import type { Finding, OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { counted } from "../../text/wording";
import { firstFinding, shown } from "../findings";
import { areCastCompatible } from "../tf-type/compatibility";

export interface TypeList {
  readonly types: readonly Type[];
  /** What each is, such as "argument". */
  readonly noun: string;
  /** Whose they are, such as "the body @f". */
  readonly owner: string;
  readonly related?: Finding["related"];
}

export function resultsOf(op: OpView): TypeList {
  return { types: op.resultTypes, noun: "result", owner: op.name };
}

/** A list that is absent is unknown. */
export function needCompatible(left: TypeList | undefined, right: TypeList | undefined): Finding | undefined {
  if (!left || !right) return undefined;
  const mismatch = (message: string): Finding => ({
    code: "signature-mismatch",
    message,
    related: right.related ?? left.related,
  });
  if (left.types.length !== right.types.length) {
    const [ours, theirs] = [left, right].map(({ types, noun, owner }) => `${owner} has ${counted(types.length, noun)}`);
    return mismatch(`The counts must match, but ${ours} and ${theirs}.`);
  }
  const index = left.types.findIndex((type, position) => !areCastCompatible(type, right.types[position]));
  if (index < 0) return undefined;
  const [ours, theirs] = [left, right].map(
    ({ types, noun, owner }) => `${noun} #${index} of ${owner} is ${shown(types[index])}`,
  );
  return mismatch(`The types must be compatible, but ${ours} and ${theirs}.`);
}

export interface Loop {
  readonly conditionArguments: TypeList | undefined;
  readonly bodyArguments: TypeList | undefined;
  readonly bodyResults: TypeList | undefined;
}

/** Compatibility is not transitive, so each pair that a value can pass between is compared. */
export function checkLoop(op: OpView, { conditionArguments, bodyArguments, bodyResults }: Loop): Finding | undefined {
  const operands: TypeList = { types: op.operandTypes, noun: "operand", owner: op.name };
  const results = resultsOf(op);
  const mayChangeShape = op.attribute("shape_invariant") !== undefined;
  const pairs = [
    [operands, mayChangeShape ? undefined : results],
    ...[operands, results, bodyResults].flatMap((source) => [
      [source, conditionArguments],
      [source, bodyArguments],
    ]),
    [results, bodyResults],
    [conditionArguments, bodyArguments],
  ];
  return firstFinding(pairs, ([left, right]) => needCompatible(left, right));
}
