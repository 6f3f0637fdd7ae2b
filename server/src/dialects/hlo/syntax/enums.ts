// `#stablehlo<precision HIGH>` and `#mhlo.rng_algorithm<PHILOX>`.
import type { DialectAttribute } from "../../../core/attributes";
import type { TokenReader } from "../../../core/op-syntax";
import { readCase, type Enumeration } from "../../structs";
import type { HloDialectName } from "../names";

interface HloEnumeration extends Enumeration {
  /** The dialects that write the case in angle brackets of its own. */
  readonly angledIn?: readonly HloDialectName[];
}

export const HLO_ENUMS = {
  comparison_direction: { cases: ["EQ", "NE", "GE", "GT", "LE", "LT"], isComplete: true },
  comparison_type: { cases: ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"] },
  custom_call_schedule: { cases: ["NONE", "LATEST", "EARLIEST"] },
  dequantize_mode: { cases: ["MIN_COMBINED"] },
  fft_type: { cases: ["FFT", "IFFT", "RFFT", "IRFFT"], isComplete: true },
  fusion_kind: { cases: ["kLoop", "kInput", "kOutput", "kCustom"] },
  kind: { cases: ["sharding"] },
  precision: { cases: ["DEFAULT", "HIGH", "HIGHEST", "PACKED_NIBBLE"] },
  result_accuracy_mode: { cases: ["DEFAULT", "HIGHEST", "TOLERANCE"], angledIn: ["stablehlo", "mhlo", "chlo"] },
  rng_algorithm: { cases: ["DEFAULT", "THREE_FRY", "PHILOX"], angledIn: ["mhlo"] },
  rng_distribution: { cases: ["UNIFORM", "NORMAL"], angledIn: ["mhlo"] },
  transpose: { cases: ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"], isComplete: true },
} satisfies Record<string, HloEnumeration>;

export type EnumName = keyof typeof HLO_ENUMS;

export function isEnumName(mnemonic: string): mnemonic is EnumName {
  return Object.hasOwn(HLO_ENUMS, mnemonic);
}

function isAngled(dialect: HloDialectName, name: EnumName): boolean {
  const { angledIn }: HloEnumeration = HLO_ENUMS[name];
  return angledIn?.includes(dialect) ?? false;
}

export function readEnumCase(reader: TokenReader, name: EnumName): string {
  return readCase(reader, name, HLO_ENUMS[name], `one of ${HLO_ENUMS[name].cases.join(", ")}`);
}

/** What follows the enum's name. */
export function readEnumBody(reader: TokenReader, dialect: HloDialectName, name: EnumName, isOpen: boolean): string {
  // The angled enums were once written like the others.
  if (isOpen && !(isAngled(dialect, name) && reader.at("<"))) return readEnumCase(reader, name);
  if (!isAngled(dialect, name)) reader.failOnPrevious(`This attribute is written #${dialect}<${name} CASE>.`);
  reader.expect("<");
  const value = readEnumCase(reader, name);
  reader.expect(">");
  return value;
}

export function enumAttribute(dialect: HloDialectName, name: EnumName, value: string): DialectAttribute {
  const text = isAngled(dialect, name) ? `#${dialect}.${name}<${value}>` : `#${dialect}<${name} ${value}>`;
  return { kind: "dialect", name: `${dialect}.${name}`, text, fields: { value }, references: [] };
}
