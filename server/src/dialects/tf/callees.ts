// The functions that an op names in its attributes.
import type { CalleeDefinition } from "../../core/calls";
import type { Finding, OpView } from "../../core/op";
import type { FunctionType } from "../../core/types";
import { counted } from "../../text/wording";
import { all, facts, type Refinement } from "../assemble";
import { arrayElements } from "../constants";
import { FUNCTION, signatureOf, symbolOf } from "../func/signature";
import { contextRule } from "../kit/rules";
import type { Value } from "../kit/value";

export interface Callee {
  /** `@name`. */
  readonly name: string;
  readonly type: FunctionType;
  readonly related: Finding["related"];
}

/** `callees` has an entry for each symbol in the attributes, in order. It is absent where a signature is unknown. */
export type CalleeCheck = (callees: (Callee | undefined)[], operands: Value[], op: OpView) => Finding | undefined;

function lookUpAll(op: OpView, name: string): (OpView | undefined)[] {
  const attribute = op.attribute(name);
  const references = arrayElements(attribute) ?? [attribute];
  return references.map((reference) => (reference?.kind === "symbol" ? op.lookUpSymbol(reference.path) : undefined));
}

function asCallee(target: OpView | undefined): Callee | undefined {
  const type = signatureOf(target);
  if (!target || !type) return undefined;
  const name = symbolOf(target);
  return { name, type, related: { op: target, message: `The signature of ${name}` } };
}

/** The attributes must name functions that exist, and `check` must hold of them. */
export function calling(attributes: readonly string[], check?: CalleeCheck): Refinement {
  return all(
    facts({ resolvedSymbols: attributes }),
    contextRule((operands, _, op) => {
      const targets = attributes.flatMap((name) => lookUpAll(op, name));
      const stranger = targets.find((target) => target && target.name !== FUNCTION);
      if (!stranger) return check?.(targets.map(asCallee), operands, op);
      const message = `${symbolOf(stranger)} is a ${stranger.name}, but ${op.name} needs a ${FUNCTION}.`;
      return { code: "signature-mismatch", message, related: { op: stranger, message: "Defined here" } };
    }),
  );
}

/** The same, for callees that the op describes. */
export function checkedCalls(callees: readonly CalleeDefinition<OpView>[], check?: CalleeCheck): Refinement {
  const attributes = callees.map(({ attribute }) => attribute);
  return all(facts({ calls: callees }), calling(attributes, check));
}

export function calleeFault({ related }: Callee, message: string): Finding {
  return { code: "signature-mismatch", message, related };
}

export function needArguments(callee: Callee | undefined, count: number, op: OpView): Finding | undefined {
  if (!callee || callee.type.inputs.length === count) return undefined;
  const takes = `${callee.name} takes ${callee.type.inputs.length}`;
  return calleeFault(callee, `${op.name} passes ${counted(count, "argument")}, but ${takes}.`);
}
