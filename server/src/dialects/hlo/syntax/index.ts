import type { DialectHooks } from "../../assemble";
import type { HloDialectName } from "../names";
import { readAttributeBody } from "./attributes";
import { parseType } from "./types";

export { FORMS } from "./forms";

export function hooksOf(dialect: HloDialectName): DialectHooks {
  return {
    parseAttribute(mnemonic, reader, isInsideBrackets) {
      const fields = readAttributeBody(dialect, mnemonic, reader, isInsideBrackets);
      return fields && { fields };
    },
    parseType: (mnemonic, reader) => parseType(dialect, mnemonic, reader),
  };
}
