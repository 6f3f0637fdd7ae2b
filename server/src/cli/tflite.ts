import { dialects } from "./dialects";
import type { Explained } from "../dialects/tfl/conversion/errors";
import { TFLITE_PIPELINE } from "../dialects/tfl/conversion/pipeline";
import { obstacleText } from "../dialects/tfl/conversion/wording";
import { NEVER_CANCELLED } from "../engines/cancellation";
import type { Engine } from "../engines/engine";
import type { EngineSettings } from "../engines/programs";
import { readText, STANDARD_INPUT } from "../files/read";
import { UnreadableInput } from "../files/unreadable";
import type { Frame } from "../ide/locations";
import { MlirDocument } from "../ide/mlir-document";
import { askConverter } from "../models/converter";
import { convertibleAt } from "../models/convertible";
import { onThisThread } from "../previews/tasks";
import { checkText } from "../previews/tflite-check";
import { isHeaderlessDump } from "../text/log-lines";
import { counted, inWords } from "../text/wording";
import { parseArguments, UsageError, wantsJson } from "./arguments";
import { chosenEngine, ENGINE_FLAGS, engineSettings, TO_STANDARD_ERROR, withEngines } from "./engine-flag";
import { printable } from "./messages";
import { print } from "./output";

interface ReportedOp extends Explained {
  readonly name: string;
  readonly node?: string;
  /** Of the user's Python. */
  readonly file: string | null;
  readonly line: number | null;
  readonly mlirLine?: number;
}

interface Report {
  readonly converts: boolean | null;
  readonly engine: string;
  readonly ops: readonly ReportedOp[];
  readonly undecided?: readonly string[];
  readonly note?: string;
}

function pythonLine([frame]: readonly Frame[]): Pick<ReportedOp, "file" | "line"> {
  return { file: frame?.file ?? null, line: frame?.line ?? null };
}

async function reportOnModel(path: string, settings: EngineSettings): Promise<Report> {
  const asked = askConverter(path, settings, dialects, NEVER_CANCELLED);
  const done = (): void => undefined;
  TO_STANDARD_ERROR.progress("Running the TFLite converter", asked.then(done, done));
  const outcome = await asked;
  if ("errors" in outcome) throw new UnreadableInput(outcome.errors[0].message);
  const { converts, engine, ops, note } = outcome.value;
  return { converts, engine, ops: ops.map(({ frames, ...op }) => ({ ...op, ...pythonLine(frames) })), note };
}

async function reportOnText(path: string, document: MlirDocument, engine: Engine): Promise<Report> {
  const { buffer, navigation } = document;
  const lineAt = (offset: number): number => buffer.positionAt(offset).line + 1;
  const ops: ReportedOp[] = [];
  const undecided = new Set<string>();
  let note: string | undefined;
  for (const { start, end } of document.sections()) {
    const subject = { text: buffer.slice(start, end), isHeaderlessDump: isHeaderlessDump(path) };
    const outcome = await checkText(engine, subject, onThisThread(dialects), NEVER_CANCELLED);
    if ("errors" in outcome) {
      const [{ message, span }] = outcome.errors;
      throw new UnreadableInput(`${path}${span ? `:${lineAt(start + span.start)}` : ""}: ${message}`);
    }
    for (const { span, ...op } of outcome.value.ops) {
      const origin = navigation.declaration(start + span.start);
      const frames = origin?.kind === "source" ? origin.frames : [];
      ops.push({ ...op, ...pythonLine(frames), mlirLine: lineAt(start + span.start) });
    }
    outcome.value.undecided.forEach((name) => undecided.add(name));
    note ??= outcome.value.note;
  }
  // A loop in Python makes many ops of one line.
  const keyOf = (op: ReportedOp): string => JSON.stringify([op.name, op.cause, op.file, op.line ?? op.mlirLine]);
  const seen = new Set<string>();
  return {
    converts: ops.length > 0 ? false : null,
    engine: `${engine.name} ${await engine.version()}`,
    ops: ops.filter((op) => !seen.has(keyOf(op)) && seen.add(keyOf(op))),
    undecided: [...undecided],
    note,
  };
}

function verdictLine(path: string, { converts, engine, ops }: Report): string {
  if (converts) return `${path} converts with builtin ops (${engine}).`;
  if (converts === false) {
    const cause = ops.length > 0 ? `, because of ${counted(ops.length, "op")}` : "";
    return `${path} doesn't convert with builtin ops${cause} (${engine}).`;
  }
  return `Nothing in ${path} is sure to stop the converter (${engine}). For a verdict, check the SavedModel or Keras file.`;
}

function linesOf(path: string, report: Report): string[] {
  const { ops, undecided = [], note } = report;
  const opLine = (op: ReportedOp): string => {
    const inText = op.mlirLine === undefined ? path : `${path}:${op.mlirLine}`;
    if (op.file === null) return `${inText}: ${obstacleText(op)}`;
    return `${op.file}:${op.line}: ${obstacleText(op)}${op.mlirLine === undefined ? "" : ` It is at ${inText}.`}`;
  };
  return [
    ...ops.map(opLine),
    verdictLine(path, report),
    ...(undecided.length > 0 ? [`Only the converter can tell about ${inWords(undecided, "and")}.`] : []),
    ...(note ? [note] : []),
  ];
}

async function reportOn(path: string, settings: EngineSettings): Promise<Report> {
  if (path !== STANDARD_INPUT && (await convertibleAt(path))) return reportOnModel(path, settings);
  const text = await readText(path);
  return withEngines(settings, async (engines) =>
    reportOnText(path, new MlirDocument(text, dialects, path), await chosenEngine(engines, TFLITE_PIPELINE)),
  );
}

export async function tflite(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, { valued: [...ENGINE_FLAGS, "format", "time-limit"] });
  const isJson = wantsJson(flags);
  if (positionals.length !== 1) throw new UsageError("tflite needs one SavedModel, Keras file or MLIR file.");
  const [path] = positionals;
  const report = await reportOn(path, engineSettings(flags));
  await print(`${isJson ? JSON.stringify(report, undefined, 2) : linesOf(path, report).map(printable).join("\n")}\n`);
  return report.converts === false ? 1 : 0;
}
