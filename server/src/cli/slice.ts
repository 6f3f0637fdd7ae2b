import { dialects } from "./dialects";
import { MlirDocument } from "../ide/mlir-document";
import { UsageError } from "./arguments";
import { placed, quoted } from "./messages";
import { writeOutput } from "./output";
import { openPlace, parsePlaceAndFlags } from "./place";

const USAGE = "slice needs one FILE:LINE or FILE:LINE:COLUMN.";

/** A slice whose own op has an error is printed all the same, as that may be the bug. */
export async function slice(words: readonly string[]): Promise<number> {
  const { place, flags } = parsePlaceAndFlags(words, { valued: ["o"] }, USAGE);
  const { document, offset } = await openPlace(place, flags);
  if (offset === undefined) throw new UsageError(USAGE);
  const text = document.dataflow.extract(offset);
  if (text === undefined) throw new UsageError(`There is no op or value at ${place}.`);
  await writeOutput(flags.get("o"), text);

  const extracted = new MlirDocument(text, dialects);
  const errors = extracted.diagnostics().filter(({ severity }) => severity === "error");
  for (const { span, message } of errors)
    process.stderr.write(
      placed(flags.get("o") ?? "<slice>", extracted.buffer, span, "error", message) + quoted(extracted.buffer, span),
    );
  return errors.length > 0 ? 1 : 0;
}
