// Turns a model into MLIR text, with the first engine that can.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeBytecode, type Model } from "./kinds";
import { isBytecode, readText } from "../files/read";
import { BUILTIN_ENGINE } from "../engines/builtin";
import { EngineUnavailable, failure, type Outcome } from "../engines/engine";
import { AUTO_ENGINE } from "../engines/engines";
import { PastTimeLimit } from "../engines/external/external-engine";
import { namedPython, pythonsOf, timeLimitOf, type EngineSettings } from "../engines/programs";
import { INSTALL_TENSORFLOW, listed, whyNotIn, type Absence } from "../engines/tensorflow/not-found";
import { TENSORFLOW_ENGINE } from "../engines/tensorflow/tensorflow-engine";
import type { ImportAttempt, Importer, ImportJob } from "./importer";
import { inTemporaryFolder } from "../files/temporary-folder";
import { withOpt } from "./with-opt";
import { withTensorFlow } from "./with-tensorflow";

const OPT_PROGRAMS_ON_PATH = ["tf-opt", "stablehlo-opt", "mlir-opt"];
const INSTALL_OPT = "or install LLVM's mlir-opt or tf-opt and put it on PATH or name it as the engine";
const BYTECODE_NEEDS =
  "Bytecode needs an engine that has its dialects, and may need one as new as its writer, such as that version's mlir-opt.";

export interface ImportRequest {
  readonly model: Model;
  /** The file to write the text to. After a failure it holds anything. */
  readonly output: string;
  /** What messages call the model. */
  readonly name: string;
  readonly printsLocations?: boolean;
}

interface Candidate {
  readonly program: string;
  readonly isPython: boolean;
  readonly importer: Importer;
}

function isReadByOpt({ kind }: Model): boolean {
  return kind === "bytecode" || kind === "portable-artifact";
}

function candidatesFor(model: Model, settings: EngineSettings): Candidate[] {
  const pythons = pythonsOf(settings).map((program) => ({
    program,
    isPython: true,
    importer: withTensorFlow(program),
  }));
  const opt = (program: string): Candidate => ({ program, isPython: false, importer: withOpt(program) });
  const wanted = settings.engine || AUTO_ENGINE;
  // Whichever program runs the passes, only TensorFlow reads its own formats.
  if (wanted === TENSORFLOW_ENGINE || !isReadByOpt(model)) return pythons;
  if (wanted !== AUTO_ENGINE) return [opt(wanted)];
  return [...(settings.optPaths ?? []).filter(Boolean).map(opt), ...pythons, ...OPT_PROGRAMS_ON_PATH.map(opt)];
}

async function attemptWith(importer: Importer, job: ImportJob): Promise<ImportAttempt> {
  try {
    return await importer(job);
  } catch (error) {
    if (error instanceof EngineUnavailable) return { absence: error.message };
    throw error;
  }
}

/** Gives the name of the engine that did it. Rejects only when cancelled. */
export async function importModel(
  { model, output, name, printsLocations = false }: ImportRequest,
  settings: EngineSettings,
  cancellation: AbortSignal,
): Promise<Outcome<string>> {
  const fail = (why: string): Outcome<never> => failure(`${name} is ${model.description}. ${why}`);
  if (!settings.mayStartPrograms) return fail("Reading it takes a program, and an untrusted workspace starts none.");
  if (settings.engine === BUILTIN_ENGINE) return fail(`The ${BUILTIN_ENGINE} engine reads only text. Choose another.`);

  const job = { model, output, printsLocations, timeLimitSeconds: timeLimitOf(settings), cancellation };
  const refusals: string[] = [];
  const absences: Absence[] = [];
  let foundTensorFlow = false;
  try {
    for (const { program, isPython, importer } of candidatesFor(model, settings)) {
      if (isPython && foundTensorFlow) continue;
      const attempt = await attemptWith(importer, job);
      if ("engine" in attempt) return { value: attempt.engine };
      if ("absence" in attempt) absences.push({ program, reason: attempt.absence });
      else refusals.push(attempt.refusal);
      foundTensorFlow ||= isPython && "refusal" in attempt;
    }
  } catch (error) {
    if (!(error instanceof PastTimeLimit)) throw error;
    return fail(`${error.message} The setting mlir-tf.timeLimitSeconds, or --time-limit, raises it.`);
  }
  if (refusals.length > 0) return fail([...refusals, ...(isReadByOpt(model) ? [BYTECODE_NEEDS] : [])].join(" "));
  const ofNamed = absences.find(({ program }) => program === namedPython(settings));
  if (ofNamed && !isReadByOpt(model)) return fail(whyNotIn(ofNamed));
  const advice = isReadByOpt(model) ? `${INSTALL_TENSORFLOW}, ${INSTALL_OPT}` : INSTALL_TENSORFLOW;
  return fail(`No engine that reads it was found. ${advice}. (Tried ${listed(absences)}.)`);
}

export interface ImportedText {
  readonly text: string;
  /** Such as "TensorFlow 2.18.0" or "mlir-opt". */
  readonly engine: string;
}

/** MLIR bytecode, or a StableHLO portable artifact such as `tf.XlaCallModule` holds. Rejects only when cancelled. */
export async function bytecodeAsText(
  bytes: Uint8Array,
  settings: EngineSettings,
  cancellation: AbortSignal,
): Promise<Outcome<ImportedText>> {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!isBytecode(data)) return failure("The module is not MLIR bytecode.");
  return inTemporaryFolder(async (folder) => {
    const model = { ...describeBytecode(data), path: join(folder, "module.mlirbc") };
    const output = join(folder, "module.mlir");
    await writeFile(model.path, data);
    const outcome = await importModel({ model, output, name: "The module" }, settings, cancellation);
    return "errors" in outcome ? outcome : { value: { text: await readText(output), engine: outcome.value } };
  });
}
