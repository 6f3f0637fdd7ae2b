import { assemble, type DialectSource } from "../assemble";
import { CALIBRATION } from "./calibration";
import { CASTS } from "./casts";
import { parseQuantizedType } from "./types";

export const QUANT_DIALECTS: DialectSource[] = [
  assemble("quant", [CASTS], { parseType: parseQuantizedType }),
  assemble("quantfork", [CALIBRATION]),
];
