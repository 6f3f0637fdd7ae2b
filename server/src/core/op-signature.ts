// An op's operands, results, attributes and regions, with what each allows in words.

export interface Parameter {
  readonly name: string;
  /** One, unless given. */
  readonly count?: "optional" | "many";
  /** Such as "tensor of f32 or f64". Absent when anything is allowed, or nothing is known. */
  readonly constraint?: string;
}

export interface OpSignature {
  readonly operands: readonly Parameter[];
  readonly results: readonly Parameter[];
  /** One that may be left out has the count `optional`. */
  readonly attributes: readonly Parameter[];
  readonly regions: readonly Parameter[];
  /** Such as "operands and result have one shape". */
  readonly rules: readonly string[];
  /** "none" for a pure op. Absent when they are unknown. */
  readonly effects: string | undefined;
}
