// Puts the files of a dump folder in the order in which they were written, and reads what their names say.
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve, sep } from "node:path";
import { unreadable, UnreadableInput } from "../files/unreadable";
import type { Work } from "../text/work";
import { isMlirName } from "../files/walk";
import { CONVERTER_FILE } from "../text/log-lines";
import {
  BRIDGE_FILE,
  CONVERTER_CRASH,
  CONVERTER_START,
  GRAPH_FILE,
  JAX_FILE,
  REPRODUCER,
  SNAPSHOT_AFTER,
  SNAPSHOT_BEFORE,
  TREE_FILE,
  XLA_FILE,
} from "./file-names";
import { isAdaptor, type Header } from "./header";

type Key = readonly (string | number)[];

export interface DumpFile {
  readonly path: string;
  /** For a file without a header. */
  readonly implied: Header;
  /** What the name tells beside a header. */
  readonly facts?: Partial<Header>;
  /** The files that share its counter. Absent when it has none. */
  readonly series?: string;
  readonly key: Key;
  /** It is ordered among the dumps of its own function only. */
  readonly isInTree?: boolean;
  /** Tells apart the compiles in a folder whose steps say nothing of each other. */
  readonly compile?: string;
}

function compareKeys(left: Key, right: Key): number {
  const index = left.findIndex((part, at) => part !== right[at]);
  if (index < 0 || index >= right.length) return left.length - right.length;
  return String(left[index]).localeCompare(String(right[index]), "en", { numeric: true }) || 1;
}

function* filesUnder(folder: string, into: string[]): Work<string[]> {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) yield* filesUnder(path, into);
      else if (isMlirName(entry.name) && statSync(path, { throwIfNoEntry: false })?.isFile()) into.push(path);
    }
  } catch (error) {
    throw unreadable(folder, error);
  }
  yield;
  return into;
}

/** The counter moves on after each pass, so a pass shares it with the first of those that run inside it. */
function converterFile(path: string, [, counter, pass, moment]: string[], all: ReadonlySet<string>): DumpFile {
  const isWrapper = isAdaptor(pass);
  const endsHere = all.has(path.replace(/before\.mlir$/, "after.mlir"));
  const rank = moment === "after" ? 3 : endsHere ? 2 : isWrapper ? 1 : 0;
  const implied: Header = { moment: moment as Header["moment"], pass, isWrapper };
  return { path, implied, series: dirname(path), key: [parseInt(counter, 16), rank] };
}

function treeKey(counters: string, folders: readonly string[]): Key {
  const numbers = counters.split("_").slice(0, -1).map(Number);
  // An op's own dump comes before those inside it that carry its number.
  return numbers.flatMap((number, depth) =>
    depth === 0 ? [number] : [folders.at(depth - numbers.length) ?? "", number],
  );
}

/** A folder has many programs, so each step names its own. */
function jaxOrXlaFile(path: string): DumpFile | undefined {
  const snapshotOf = (program: string, stage: string): Header => ({ moment: "snapshot", pass: `${program}: ${stage}` });
  const [, counter, program, stage] = JAX_FILE.exec(basename(path)) ?? [];
  if (counter) return { path, implied: snapshotOf(program, stage), series: dirname(path), key: [Number(counter)] };
  const [, top, module, name, step = -1, moment = "given to XLA"] = XLA_FILE.exec(resolve(path)) ?? [];
  if (!module) return undefined;
  const key = [Number(module), Number(step)];
  return { path, implied: snapshotOf(name, moment), series: join(top, "xla"), key, compile: join(top, module) };
}

function requireShardySteps(root: string, paths: readonly string[]): void {
  if (paths.length === 0 || !paths.every((path) => basename(path) === "module.mlir" && jaxOrXlaFile(path))) return;
  throw new UnreadableInput(
    `${root} is a dump of XLA without Shardy's steps. XLA writes those for a program on several devices, ` +
      "when XLA_FLAGS also has --xla_dump_hlo_pass_re=shardy.",
  );
}

function describe(path: string, root: string, all: ReadonlySet<string>): DumpFile {
  const name = basename(path);
  const snapshot: Header = { moment: "snapshot", pass: parse(name).name };
  const ofJax = jaxOrXlaFile(path);
  if (ofJax) return ofJax;
  const converted = CONVERTER_FILE.exec(name);
  if (converted) return converterFile(path, converted, all);
  if (CONVERTER_START.test(name))
    return { path, implied: { ...snapshot, isWrapper: true }, series: dirname(path), key: [-1] };

  const inTensorFlow = (series: string, counter: string, pass: string, moment?: string): DumpFile => ({
    path,
    implied: { moment: (moment ?? "snapshot") as Header["moment"], pass },
    facts: { isFollowedOnChange: true },
    series: join(dirname(path), series),
    key: [Number(counter)],
  });
  const [bridge, graph, tree] = [BRIDGE_FILE, GRAPH_FILE, TREE_FILE].map((pattern) => pattern.exec(name));
  if (bridge) return inTensorFlow("0", bridge[1], bridge[2], bridge[3]);
  if (graph) return inTensorFlow(graph[1], graph[2], graph[4], graph[3]);
  const folders = relative(root, dirname(path)).split(sep).filter(Boolean);
  if (tree) {
    const top = folders.slice(0, Math.max(0, folders.length - tree[1].split("_").length + 2));
    return { path, implied: snapshot, series: join(root, ...top), key: treeKey(tree[1], folders), isInTree: true };
  }
  return { path, implied: snapshot, series: /^\d/.test(name) ? dirname(path) : undefined, key: [name] };
}

/** The converter writes no dump after a pass that fails, but it writes a reproducer. */
function withFailures(files: DumpFile[], all: ReadonlySet<string>): DumpFile[] {
  return files.map((file, index) => {
    const isLast = files[index + 1]?.series !== file.series && file.implied.moment === "before";
    const hasFailed = isLast && all.has(join(dirname(file.path), CONVERTER_CRASH));
    return hasFailed ? { ...file, facts: { hasFailed } } : file;
  });
}

/** A file without a counter goes next to the dumps that show the same IR. */
function placeByContent(file: DumpFile, order: DumpFile[], contents: ReadonlyMap<DumpFile, string>): void {
  const { pass } = file.implied;
  const content = contents.get(file);
  const isSame = (other: DumpFile): boolean => contents.get(other) === content;
  const first = order.findIndex(isSame);
  if (first < 0) order.splice(SNAPSHOT_BEFORE.test(pass) ? 0 : order.length, 0, file);
  else order.splice(SNAPSHOT_AFTER.test(pass) ? order.findLastIndex(isSame) + 1 : first, 0, file);
}

/** Only the times of writing tell how several counters interleave, but a copy or a checkout loses them. */
function byTimeIfKept(order: DumpFile[]): DumpFile[] {
  const times = new Map(order.map(({ path }) => [path, statSync(path).mtimeMs]));
  const rises = (paths: readonly string[]): boolean =>
    paths.every((path, index) => index === 0 || times.get(paths[index - 1])! <= times.get(path)!);
  const followsCounters = order.every(
    ({ series, path }, index) => !series || order[index - 1]?.series !== series || rises([order[index - 1].path, path]),
  );
  const followsPairs = order.every(({ path }) => {
    const before = path.replace(/after(?=[_\d]*\.mlir$)/, "before");
    return !times.has(before) || CONVERTER_FILE.test(basename(path)) || rises([before, path]);
  });
  const isCopiedByName = rises([...times.keys()].sort());
  if (!followsCounters || !followsPairs || isCopiedByName) return order;
  return order.toSorted((left, right) => times.get(left.path)! - times.get(right.path)!);
}

/** `contentOf` gives equal answers for files that show the same IR. */
export function* dumpFilesIn(root: string, contentOf: (file: DumpFile) => Work<string>): Work<DumpFile[]> {
  const all = new Set(yield* filesUnder(root, []));
  requireShardySteps(root, [...all]);
  const files = [...all].filter((path) => !REPRODUCER.test(basename(path))).map((path) => describe(path, root, all));
  files.sort((left, right) => compareKeys([left.series ?? "", ...left.key], [right.series ?? "", ...right.key]));
  const order = withFailures(
    files.filter(({ series }) => series !== undefined),
    all,
  );
  const uncounted = files.filter(({ series }) => series === undefined);
  if (uncounted.length === 0 && order.every(({ series }) => series === order[0].series)) return order;
  const contents = new Map<DumpFile, string>();
  for (const file of uncounted.length > 0 ? [...uncounted, ...order] : []) contents.set(file, yield* contentOf(file));
  for (const file of uncounted) yield placeByContent(file, order, contents);
  return byTimeIfKept(order);
}

/** Whether anything but its extension says that a file without a header is a dump. */
export function isNamedAsDump({ series, implied }: DumpFile): boolean {
  return series !== undefined || SNAPSHOT_BEFORE.test(implied.pass) || SNAPSHOT_AFTER.test(implied.pass);
}
