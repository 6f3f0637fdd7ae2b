// The tables of the format. scripts/tflite/generate_schema.py writes them.
import schema from "./schema.json";

/** Its number in its table; its type, which for a vector is in brackets; and its default, unless that is 0. */
export type Field = readonly [number: number, type: string, fallback?: number | boolean];

export const TABLES = schema.tables as unknown as Readonly<Record<string, Readonly<Record<string, Field>>>>;
export const ENUMS: Readonly<Record<keyof typeof schema.enums, readonly string[]>> = schema.enums;

/** The enum that says which table a union holds. Its value is in the field before the union. */
export const UNIONS: Readonly<Record<string, readonly string[]>> = {
  details: ENUMS.QuantizationDetails,
  array_segments: ENUMS.SparseIndexVector,
  array_indices: ENUMS.SparseIndexVector,
  builtin_options: ENUMS.BuiltinOptions,
  builtin_options2: ENUMS.BuiltinOptions2,
};
