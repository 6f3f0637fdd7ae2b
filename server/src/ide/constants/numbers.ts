import type { Scalar } from "../../core/elements/scalars";

/** A float gets six digits, as when MLIR prints it. */
export function realText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
  const rounded = Number(value.toPrecision(6));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-4 || size >= 1e7) ? rounded.toExponential() : String(rounded);
}

export function scalarText(value: Scalar, { kind, text }: { kind: string; text: string }): string {
  if (text === "i1") return String(Boolean(value));
  return kind === "float" ? realText(Number(value)) : String(value);
}
