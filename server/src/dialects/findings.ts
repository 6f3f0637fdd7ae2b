// Helpers that the dialects' verifiers share.
import type { DiagnosticCode } from "../core/diagnostics";
import type { Finding, OpView } from "../core/op";
import { surelyDiffer, typeText, type Type } from "../core/types";
import { counted, shortened } from "../text/wording";

export function fault(code: DiagnosticCode, message: string): Finding {
  return { code, message };
}

/** For a message whose first words name something, such as "the body of scf.for". */
export function sentence(clause: string): string {
  return `${clause[0].toUpperCase()}${clause.slice(1)}.`;
}

export function shown(type: Type): string {
  return shortened(typeText(type));
}

export interface TypeListComparison {
  readonly found: readonly Type[];
  readonly expected: readonly Type[];
  /** What each of `found` is, such as "operand". */
  readonly noun: string;
  /** Whose they are, such as "this call". */
  readonly owner: string;
  /** Who expects, with the verb, such as "@f takes". */
  readonly authority: string;
  readonly related?: Finding["related"];
}

/** Requires two lists of types to be the same. */
export function compareTypeLists(comparison: TypeListComparison): Finding | undefined {
  const { found, expected, noun, owner, authority, related } = comparison;
  const mismatch = (message: string): Finding => ({
    code: "signature-mismatch",
    message: message[0].toUpperCase() + message.slice(1),
    related,
  });
  if (found.length !== expected.length) {
    return mismatch(`${owner} has ${counted(found.length, noun)}, but ${authority} ${expected.length}.`);
  }
  const index = found.findIndex((type, position) => surelyDiffer(type, expected[position]));
  if (index < 0) return undefined;
  return mismatch(
    `${noun} #${index} of ${owner} is ${shown(found[index])}, but ${authority} ${shown(expected[index])}.`,
  );
}

/** The op that ends a region's only block, if its syntax is understood. */
export function terminatorOf(op: OpView, region: number = 0): OpView | undefined {
  const last = op.regions[region]?.blocks[0]?.lastOp;
  return last?.isUnderstood ? last : undefined;
}

export function firstFinding<T>(
  items: readonly T[] = [],
  check: (item: T, index: number) => Finding | undefined,
): Finding | undefined {
  for (let index = 0; index < items.length; index++) {
    const finding = check(items[index], index);
    if (finding) return finding;
  }
  return undefined;
}
