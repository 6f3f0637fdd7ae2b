import { createReadStream } from "node:fs";
import { join } from "node:path";
import { NEVER_CANCELLED } from "../engines/cancellation";
import { importModel as importThroughEngine } from "../models/import";
import { inTemporaryFolder } from "../files/temporary-folder";
import { ElidedFile } from "../files/elision";
import { filesOf, modelAt } from "../models/kinds";
import { ElidedWeights } from "../models/with-builtin";
import { STANDARD_INPUT } from "../files/read";
import { UnreadableInput } from "../files/unreadable";
import { isMlirName } from "../files/walk";
import { parseArguments, UsageError, type Flags } from "./arguments";
import { dialects } from "./dialects";
import { ENGINE_FLAGS, engineSettings } from "./engine-flag";
import { tell } from "./messages";
import { requireNoInput, writeOutput } from "./output";

function write(textFile: string, flags: Flags): Promise<void> {
  return writeOutput(flags.get("o"), flags.has("elide") ? new ElidedFile(textFile).read() : createReadStream(textFile));
}

export async function importModel(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, {
    valued: [...ENGINE_FLAGS, "o", "time-limit"],
    switches: ["elide", "locations"],
  });
  const [name] = positionals;
  if (positionals.length !== 1) throw new UsageError("import takes one model.");
  if (name === STANDARD_INPUT) throw new UsageError("import needs a file or a folder, not standard input.");
  const settings = engineSettings(flags);

  const isText = flags.has("elide") && isMlirName(name);
  const model = isText ? undefined : await modelAt(name);
  requireNoInput(flags.get("o"), model ? await filesOf(model) : [name]);
  if (!model) return write(name, flags).then(() => 0);

  return inTemporaryFolder(async (folder) => {
    const weights = flags.has("elide") ? new ElidedWeights(model.path) : undefined;
    const output = join(folder, "model.mlir");
    const request = { model, name, output, dialects, printsLocations: flags.has("locations"), weights };
    const outcome = await importThroughEngine(request, settings, NEVER_CANCELLED);
    if ("errors" in outcome) throw new UnreadableInput(outcome.errors[0].message);
    await write(output, flags);
    tell(`Imported ${name} with ${outcome.value}.`);
    return 0;
  });
}
