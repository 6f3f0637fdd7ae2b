// Lines count from 1.
export interface Named {
  /** The value, or an op's first result. Empty for an op with none. */
  readonly value: string;
  /** Empty for an argument. */
  readonly op: string;
  /** The tensor's name in the .tflite that the text was imported from. */
  readonly tensor?: string;
  readonly line: number;
}

/** Ops that compute in float and feed each other. */
export interface FloatStretch {
  /** The dequantize ops and the arguments that it starts from. */
  readonly after: Named[];
  readonly ops: (Named & { readonly hasQuantizedWeights: boolean })[];
  /** The quantize ops and the returns where it ends. */
  readonly before: Named[];
}

export interface TensorRange extends Named {
  /** Such as `i8`. A float type, where calibration found the range. */
  readonly storage: string;
  readonly isConstant: boolean;
  /** What it can hold, in its widest channel. */
  readonly min: number;
  readonly max: number;
  /** The least and the greatest. Absent for a float. */
  readonly scales?: readonly [number, number];
  readonly channels: number;
  /** Absent unless all channels have the same. */
  readonly zeroPoint?: number;
}

export interface SuspectScale extends Named {
  readonly kind: "zero" | "far-from-channels" | "far-from-inputs";
  readonly message: string;
}

export interface QuantizationReport {
  /** The first errors of syntax, and the limits passed. What they hide is not in the report. */
  readonly unread: { readonly line: number; readonly message: string }[];
  readonly quantizedOps: number;
  readonly floatOps: number;
  readonly floatStretches: FloatStretch[];
  readonly suspects: SuspectScale[];
  readonly tensors: TensorRange[];
}
