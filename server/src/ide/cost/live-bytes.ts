// How many bytes of tensors are alive at each op of a region, when its ops run in the order of the text.
import { storedType } from "../../dialects/facts/weights";
import { forEachItem, type Op, type Region } from "../../syntax/tree";
import { bytesOfType } from "../constants/size";
import { isOp, operandOf, type Value } from "../shapes/passages";
import type { Propagation } from "../shapes/propagation";
import { typeOnDevice } from "../shardings";
import { capped, withUnitSizes } from "./op-cost";

/** Whether bytes are those of whole tensors, or of what their shardings leave to one device. */
export type Extent = "whole" | "device";

/** An unknown size counts as 1, and a value of unknown rank as nothing. */
export function bytesOfValue(value: Value, propagation: Propagation, extent: Extent): number {
  const whole = propagation.typeOf(value);
  const type = whole && extent === "device" ? typeOnDevice(value, whole, propagation.analysis) : whole;
  return capped((type && bytesOfType(withUnitSizes(storedType(type)))) ?? 0);
}

/** Constants and variables are alive throughout. Any other result is, from its op to its last use. */
export class LiveBytes {
  /** Before the op that is asked about next. */
  current = 0;
  private readonly freedAfter = new Map<Op, number>();
  private readonly madeBy = new Map<Op, number>();

  constructor(region: Region, propagation: Propagation, isResident: (op: Op) => boolean, extent: Extent) {
    const lastUsers = new Map<Op, Op[]>();
    region.items.forEach((op) => {
      if (op.kind !== "op") return;
      lastUsers.set(op, []);
      forEachItem(op, (user) => {
        for (const position of user.kind === "op" ? user.operands.keys() : []) {
          const used = operandOf(user as Op, position, propagation.analysis);
          const users = used && isOp(used.source) ? lastUsers.get(used.source) : undefined;
          if (users) users[used!.index] = op;
        }
      });
    });
    for (const [op, users] of lastUsers) {
      for (const index of op.resultTypes?.keys() ?? []) {
        const bytes = bytesOfValue({ source: op, index }, propagation, extent);
        if (isResident(op)) this.current += bytes;
        else {
          const last = users[index] ?? op;
          this.madeBy.set(op, this.made(op) + bytes);
          this.freedAfter.set(last, (this.freedAfter.get(last) ?? 0) + bytes);
        }
      }
    }
  }

  made(op: Op): number {
    return this.madeBy.get(op) ?? 0;
  }

  pass(op: Op): void {
    this.current += this.made(op) - (this.freedAfter.get(op) ?? 0);
  }
}
