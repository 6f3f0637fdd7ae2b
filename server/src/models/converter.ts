// The real TFLite converter's verdict on a model. python/convert_model.py describes its answer.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Dialects } from "../core/lints";
import type { Location } from "../core/locations";
import { nodeNameIn } from "../dialects/facts/python-frames";
import { explain, type ConverterError, type Explained } from "../dialects/tfl/conversion/errors";
import { BUILTIN_ENGINE } from "../engines/builtin";
import { failure, type Outcome } from "../engines/engine";
import { condensed } from "../engines/external/errors";
import { runInFirstPython } from "../engines/packages/first-python";
import { TENSORFLOW } from "../engines/packages/package";
import type { EngineSettings } from "../engines/programs";
import { inTemporaryFolder } from "../files/temporary-folder";
import { UnreadableInput } from "../files/unreadable";
import { originOf, ownFrames, type Frame } from "../ide/locations";
import { parseType } from "../ide/reading/fragments";
import { convertibleAt, type Convertible } from "./convertible";
import { abortIn } from "./reasons";

const WHY_NO_LINES: Readonly<Record<Convertible["kind"], string>> = {
  "saved-model":
    "The model has no lines of your Python. tf.saved_model.SaveOptions(save_debug_info=True) keeps them when you save.",
  keras: "A Keras file has no lines of your Python. Each op's node has the name of its layer.",
};

interface Call {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

interface Answer {
  readonly converts: boolean;
  readonly message: string;
  readonly errors: readonly (ConverterError & { readonly calls: readonly Call[] })[];
}

export interface StoppingOp extends Explained {
  readonly name: string;
  /** Its name in the graph, which has its layer's. */
  readonly node?: string;
  /** The user's innermost first. */
  readonly frames: readonly Frame[];
}

export interface Verdict {
  /** With its version. */
  readonly engine: string;
  readonly converts: boolean;
  readonly ops: readonly StoppingOp[];
  /** What stops it if no op does, or why the ops have no lines. */
  readonly note?: string;
}

/** The converter runs the stack of the op and those of the calls around it together. Each starts with its node's name. */
function framesIn(calls: readonly Call[]): Frame[] {
  const stacks: Location[][] = [];
  for (const { name, ...position } of calls) {
    const inner: Location = { kind: "file", position };
    if (name || stacks.length === 0) stacks.push([]);
    stacks.at(-1)!.push(name ? { kind: "name", name, inner } : inner);
  }
  const chains = stacks.map((parts) => parts.reduceRight((caller, callee) => ({ kind: "callSite", callee, caller })));
  return ownFrames({ stacks: chains.flatMap((chain) => originOf(chain).stacks) });
}

function stoppingOps({ errors }: Answer, dialects: Dialects): StoppingOp[] {
  const ops = new Map<string, StoppingOp>();
  // The converter goes from the last op to the first.
  for (const error of errors.toReversed()) {
    const frames = framesIn(error.calls);
    const node = error.calls.map(({ name }) => nodeNameIn(name)).find(Boolean);
    const op = { name: error.op, ...explain(error, (text) => parseType(text, dialects)), node, frames };
    const key = JSON.stringify([op.name, op.cause, frames[0] ? [frames[0].file, frames[0].line] : node]);
    if (!ops.has(key)) ops.set(key, op);
  }
  return [...ops.values()];
}

function verdictOf(answer: Answer, { kind }: Convertible, engine: string, dialects: Dialects): Verdict {
  const { converts, message } = answer;
  const ops = stoppingOps(answer, dialects);
  if (converts || ops.some(({ frames }) => frames.length > 0)) return { engine, converts, ops };
  return { engine, converts, ops, note: ops.length > 0 ? WHY_NO_LINES[kind] : condensed(message) };
}

async function requireConvertible(path: string): Promise<Outcome<Convertible>> {
  try {
    const value = await convertibleAt(path);
    return value ? { value } : failure(`${path} is not a SavedModel or a Keras file.`);
  } catch (error) {
    if (error instanceof UnreadableInput) return failure(error.message);
    throw error;
  }
}

/** Errors say why there is no verdict. Rejects only when cancelled. */
export async function askConverter(
  path: string,
  settings: EngineSettings,
  dialects: Dialects,
  cancellation: AbortSignal,
): Promise<Outcome<Verdict>> {
  if (!settings.mayStartPrograms) return failure("The converter is a program, and an untrusted workspace starts none.");
  if (settings.engine === BUILTIN_ENGINE)
    return failure(`The ${BUILTIN_ENGINE} engine has no converter. Choose another.`);
  const found = await requireConvertible(path);
  if ("errors" in found) return found;
  const model = found.value;
  return inTemporaryFolder(async (folder) => {
    const output = join(folder, "verdict.json");
    const words = ["convert_model.py", model.kind, model.path, output];
    const run = await runInFirstPython([TENSORFLOW], words, settings, cancellation);
    if ("errors" in run) return run;
    const { version, end, ending } = run.value;
    const engine = `${TENSORFLOW.title} ${version}`;
    if (!end) return failure(`${path} has no verdict. ${abortIn(engine, ending)}`);
    if (end.kind === "error") return failure(`${engine} can't load ${path}: ${condensed(end.message)}`);
    return { value: verdictOf(JSON.parse(await readFile(output, "utf8")) as Answer, model, engine, dialects) };
  });
}
