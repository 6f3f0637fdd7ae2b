// From a log or a folder to its steps.
import { createHash } from "node:crypto";
import { createReadStream, statSync, type Stats } from "node:fs";
import type { Dialects } from "../core/lints";
import { STANDARD_INPUT } from "../files/read";
import { unreadable, UnreadableInput } from "../files/unreadable";
import { inSlices, type Work } from "../text/work";
import { blocksOf } from "./blocks";
import type { Outline } from "./dump";
import { dumpFilesIn, isNamedAsDump, type DumpFile } from "./folder";
import type { Header } from "./header";
import { linesIn } from "./part-text";
import { Replay } from "./replay";
import { Scanner } from "./scanner";
import { Files, textSource, type Source } from "./source";
import { Timeline } from "./timeline";
import type { Watcher } from "./watcher";

function* scan(
  source: Source,
  dialects: Dialects,
  implied: Header | undefined,
  take: (outline: Outline) => Work<void>,
  onProgress?: Watcher["onProgress"],
): Work<void> {
  const scanner = new Scanner(source, dialects, implied);
  for (const block of blocksOf(source, 0, source.length, false)) {
    for (const outline of scanner.feed(block)) yield* take(outline);
    onProgress?.(block.end / source.length);
    yield;
  }
  for (const outline of scanner.finish()) yield* take(outline);
}

function* readLog(source: Source, files: Files, dialects: Dialects, { onProgress }: Watcher): Work<Timeline> {
  const replay = new Replay();
  yield* scan(source, dialects, undefined, (outline) => replay.add(outline), onProgress);
  const steps = replay.finish();
  if (steps.length > 0) return new Timeline(steps, [...replay.functions], files, dialects);
  throw new UnreadableInput(
    `${source.name} has no 'IR Dump' header of a pass. A compiler writes them to standard error, given a flag such as -mlir-print-ir-after-all.`,
  );
}

function* hashOfIr(files: Files, dialects: Dialects, { path, implied }: DumpFile): Work<string> {
  const hash = createHash("sha1");
  yield* scan(files.open(path), dialects, implied, function* ({ dump }) {
    for (const lines of linesIn(dump, [dump.start, dump.end])) yield void hash.update(lines.join(""));
  });
  return hash.digest("hex");
}

/** A tree doesn't tell how the functions took turns, so the rest of a dumped module is of an unknown moment. */
function ownFunctionOf(outline: Outline): Outline {
  const { dump, parts } = outline;
  const own = parts.filter(({ isFunction, name }) => isFunction && name === dump.header.function);
  return own.length === 1 ? { dump, parts: own } : outline;
}

function* readFolder(folder: string, files: Files, dialects: Dialects, { onProgress }: Watcher): Work<Timeline> {
  const dumpFiles = yield* dumpFilesIn(folder, (file) => hashOfIr(files, dialects, file));
  const replay = new Replay();
  let hasDumps = dumpFiles.some(isNamedAsDump);
  for (const [index, { path, implied, facts, isInTree, compile }] of dumpFiles.entries()) {
    if (compile !== undefined && compile !== dumpFiles[index - 1]?.compile) replay.startAfresh();
    const take = (outline: Outline): Work<void> => {
      hasDumps ||= outline.dump.header !== implied;
      if (facts) outline.dump.header = { ...outline.dump.header, ...facts };
      return replay.add(isInTree ? ownFunctionOf(outline) : outline);
    };
    yield* scan(files.open(path), dialects, implied, take, (fraction) =>
      onProgress?.((index + fraction) / dumpFiles.length),
    );
  }
  const steps = replay.finish();
  if (hasDumps && steps.length > 0) return new Timeline(steps, [...replay.functions], files, dialects);
  throw new UnreadableInput(
    `${folder} has no dumps of passes, such as TF_DUMP_GRAPH_PREFIX, JAX_DUMP_IR_TO, the TFLite converter's ir_dump_dir and -mlir-print-ir-tree-dir write.`,
  );
}

function statsOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Of a log, a folder or a pipe. Rejects with an `UnreadableInput`, or when cancelled. */
export async function timelineAt(path: string, dialects: Dialects, watcher: Watcher = {}): Promise<Timeline> {
  const files = new Files();
  try {
    const stats = path === STANDARD_INPUT ? undefined : statsOf(path);
    if (stats?.isDirectory()) return await inSlices(readFolder(path, files, dialects, watcher), watcher.cancellation);
    const source = stats?.isFile()
      ? files.open(path)
      : await files.spool(path, stats ? createReadStream(path) : process.stdin);
    return await inSlices(readLog(source, files, dialects, watcher), watcher.cancellation);
  } finally {
    files.close();
  }
}

export function timelineOfText(
  name: string,
  text: string,
  dialects: Dialects,
  watcher: Watcher = {},
): Promise<Timeline> {
  return inSlices(readLog(textSource(name, text), new Files(), dialects, watcher), watcher.cancellation);
}
