import { relative, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "../..");
const { config } = ts.readConfigFile(resolve(ROOT, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);

/** The files that each one imports or re-exports from, be it only a type. */
function importsUnder(folders: string[]) {
  const files = folders.flatMap((folder) => ts.sys.readDirectory(resolve(ROOT, folder), [".ts"]));
  const cache = ts.createModuleResolutionCache(ROOT, (name) => name, options);
  const importsOf = (file: string) =>
    ts
      .preProcessFile(ts.sys.readFile(file))
      .importedFiles.map(({ fileName }) => ts.resolveModuleName(fileName, file, options, ts.sys, cache).resolvedModule)
      .flatMap((module) => (module ? [relative(ROOT, module.resolvedFileName)] : []));
  return new Map(files.map((file) => [relative(ROOT, file), importsOf(file)]));
}

/** One for each import that leads back to a file on the way to it. */
function cyclesIn(imports: Map<string, string[]>) {
  const cycles = new Set<string>();
  const seen = new Set<string>();
  const visit = (file: string, way: string[]) => {
    if (way.includes(file)) cycles.add([...way.slice(way.indexOf(file)), file].join(" -> "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of imports.get(file) ?? []) visit(imported, [...way, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return [...cycles];
}

const imports = importsUnder(["server/src", "client/src"]);

test("imports of types count, and a folder stands for its index", () => {
  expect(imports.get("server/src/ide/mlir-document.ts")).toEqual(
    expect.arrayContaining(["server/src/text/span.ts", "server/src/ide/editing/index.ts"]),
  );
});

test("a cycle is named by its files, and two ways to one file are none", () => {
  const graph = new Map(Object.entries({ a: ["b", "d"], b: ["c", "d"], c: ["b"] }));
  expect(cyclesIn(graph)).toEqual(["b -> c -> b"]);
});

test("no file imports itself, however indirectly", () => {
  expect(cyclesIn(imports)).toEqual([]);
});
