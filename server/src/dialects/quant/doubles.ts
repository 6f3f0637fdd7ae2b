// The floating-point numbers inside quantized types, which are doubles whatever the expressed type.
import { F64, floatOfBits } from "../../core/elements/floats";
import type { TokenReader } from "../../core/op-syntax";
import { shortened } from "../../text/wording";

export function readDouble(reader: TokenReader): number {
  const written = reader.readNumber();
  if (written.includes(".")) return Number(written);
  if (!/^0x0*[\da-f]{1,16}$/i.test(written)) {
    reader.failOnPrevious(`Expected a floating-point number with a decimal point, but found ${shortened(written)}.`);
  }
  return floatOfBits(BigInt(written), F64)!;
}
