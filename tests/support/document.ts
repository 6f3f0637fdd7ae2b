import { MlirDocument } from "../../server/src/ide/mlir-document";
import { dialects } from "./dialects";

export function openText(text: string, path?: string) {
  return new MlirDocument(text, dialects, path);
}
