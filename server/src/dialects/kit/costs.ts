// The common ways to count an op's arithmetic.
import type { Cost } from "./rules";

/** It only moves, selects or describes data. */
export const free: Cost = () => 0;

export function times(...factors: (number | undefined)[]): number | undefined {
  return factors.every((factor) => factor !== undefined) ? factors.reduce((a, b) => a * b, 1) : undefined;
}

export function perResultElement(operations: number = 1): Cost {
  return (_, [result]) => times(operations, result.count);
}

export function perOperandElement(operations: number = 1, operand: number = 0): Cost {
  return (operands) => times(operations, operands[operand].count);
}
