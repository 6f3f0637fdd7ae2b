// Only the dialects, and a pass in its own patterns, know an op by its name. Everything else asks the op's definition.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { dialects } from "../support/dialects";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const EXEMPT = /^server\/src\/(dialects\/|passes\/(?!shared\/)[^/]+\/)/;
const OP_NAMES = new Set(dialects.all.flatMap((dialect) => dialect.opNames()));

/** The text of each string, each part of a template, and each regex without its backslashes. */
function literalsIn(node: ts.Node, found: string[] = []) {
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) found.push(node.text);
  if (ts.isRegularExpressionLiteral(node)) found.push(node.text);
  ts.forEachChild(node, (child) => void literalsIn(child, found));
  return found;
}

/** `tf\.(?:If|Case)` spells `tf.If` and `tf.Case`. */
function spellings(pattern: string): string[] {
  const group = /\((?:\?:)?([\w.|]*)\)(\??)/.exec(pattern);
  if (!group) return [pattern];
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  const choices = [...group[1].split("|"), ...(group[2] ? [""] : [])];
  return choices.flatMap((choice) => spellings(before + choice + after));
}

function opNamesIn(source: string) {
  const names = literalsIn(ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest))
    .map((literal) => literal.replaceAll("\\.", ".").replace(/\\\w/g, " "))
    .flatMap((literal) => literal.match(/[\w.()?:|]+/g) ?? [])
    .filter((run) => run.includes("."))
    .flatMap(spellings)
    .flatMap((spelling) => spelling.match(/\w+(\.\w+)+/g) ?? []);
  return [...new Set(names)].filter((name) => OP_NAMES.has(name)).sort();
}

test.each([
  ['name === "tf.If"', ["tf.If"]],
  ["`Put ${it} in a tf_executor.island.`", ["tf_executor.island"]],
  [
    String.raw`/^(tf\.(Stateless)?If|(?:stable|m)hlo\.case)\b/`,
    ["mhlo.case", "stablehlo.case", "tf.If", "tf.StatelessIf"],
  ],
  [String.raw`new RegExp("\\bfunc\\.func\\s")`, ["func.func"]],
  ['func.call(op, "tf.device"); // tf.If', []],
])("the op names in %s are found", (source, names) => {
  expect(opNamesIn(source)).toEqual(names);
});

test("no other file holds an op's name", () => {
  const files = ["server/src", "client/src"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && !EXEMPT.test(file));
  expect(files.length).toBeGreaterThan(100);
  const held = files.flatMap((file) =>
    opNamesIn(readFileSync(join(ROOT, file), "utf8")).map((name) => `${file}: ${name}`),
  );
  expect(held).toEqual([]);
});
