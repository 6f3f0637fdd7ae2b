// Models whose lines are nearly alike, since a cache with a broken key takes one of them for another.
import fc from "fast-check";

const TYPES = {
  d: "tensor<4xf32>",
  i: "tensor<4xi32>",
  b: "tensor<4xi1>",
  m: "tensor<2x3xf32>",
  s: "tensor<1xi32>",
  p: "tensor<2xi32>",
  x: "tensor<i32>",
  f: "() -> i1",
};
const { d: D, i: I, b: B, m: M, s: S, p: P, x: X } = TYPES;

// `%D` defines a value of the type `d`, and `%d` uses one. Nothing uses an `%R`, and `%c` is a control token.
// `«a|b»` makes twins of a line: one has the first of each such choice, and the next has the second.
const shapeConstants = [
  `%S = "tf.Const"() <{value = dense<«4|3»> : ${S}}> : () -> ${S}`,
  `%S = "tf.Const"() {value = dense<«4|3»> : ${S}} : () -> ${S}`,
  `%S = arith.constant dense<«4|3»> : ${S}`,
];
const reshape = `%D = "tf.Reshape"(%d, %s) : (${D}, ${S}) -> ${D}`;
const oddOrEven = `%S = "probe.«even|odd»"() : () -> ${S}`;

/** The lines of a family meet in one cache, so a model takes its lines from few families. */
const FAMILIES = [
  ...shapeConstants.map((constant) => [constant, reshape]),
  [`%S = "«tf|acme».Const"() {value = dense<3> : ${S}} : () -> ${S}`, reshape],
  [
    `%P = "tf.Const"() <{value = dense<«[1, 0]|[0, 1]|[0, 2]»> : ${P}}> : () -> ${P}`,
    `%R = "tf.Transpose"(%m, %p) : (${M}, ${P}) -> tensor<«3x2|2x3»xf32>`,
  ],
  [
    `%X = "tf.Const"() <{value = dense<«0|1|5»> : ${X}}> : () -> ${X}`,
    `%R = "tf.ConcatV2"(%m, %m, %x) : (${M}, ${M}, ${X}) -> tensor<«4x3|2x6»xf32>`,
  ],
  [
    `%S = "tf.Const"() <{value = dense<«1|9»> : ${S}}> : () -> ${S}`,
    `%R = "tf.Slice"(%d, %s, %s) : (${D}, ${S}, ${S}) -> tensor<?xf32>`,
  ],
  [
    `%D = "tf.TPUPartitionedInput"(%d) {partition_dim = «-1|-1|-1|-1|0» : i64} : (${D}) -> ${D}`,
    `%R = "tf.TPUReplicatedInput"(%d, %d, %d, %d, %d) : (${D}, ${D}, ${D}, ${D}, ${D}) -> ${D}`,
  ],
  [
    `%D = "tf.«Neg|LogicalNot|Identity|Identiti|Softmaxx|Unheard»"(%d) : (${D}) -> ${D}`,
    `%R = "tf.«LogicalNot|Neg»"(%b) : (${B}) -> ${B}`,
  ],
  [
    `%R = "tf.Neg"(%d) : (${D}) -> «${D}|${B}|tensor<5xf32>|tensor<*xf32>»`,
    `%R = "tf.Neg"(«%d|%b|%m») : («${D}|${B}|${M}») -> ${D}`,
    `%R = "tf.AddV2"(%d, «%d|%i») : (${D}, ${D}) -> ${D}`,
  ],
  [
    `%R = "stablehlo.iota"() {iota_dimension = «0|1» : i64} : () -> ${D}`,
    `%R = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<«4xi32|?xi32|4xsi32|4xi7»>`,
  ],
  [
    `%R = "tf.«MatMul|Sub»"(%m, %m) {transpose_aa = true} : (${M}, ${M}) -> tensor<*xf32>`,
    `%R = "tf.MatMul"(%m, %m) {«transpose_a|transpose_bb|note» = true} : (${M}, ${M}) -> tensor<*xf32>`,
    `%R = "tf.MatMul"(%m, %m) <{transpose_a = «true|1.0»}> : (${M}, ${M}) -> tensor<*xf32>`,
  ],
  [`%D = "tf.Neg"(%d) {device = "«cpu|tpu»"} : (${D}) -> ${D}`],
  [`%D = "tf.Neg"(%d) : (${D}) -> ${D}`, `"«acme.end|tf_device.return»"() : () -> ()`],
  [
    `%D = "tf.PartitionedCall"(%d) {f = «@callee|@absent|#callee»} : (${D}) -> ${D}`,
    `%D = "func.call"(%d) <{callee = «@callee|@absent»}> : (${D}) -> ${D}`,
    `%D = func.call «@callee|@absent»(%d) : (${D}) -> ${D}`,
  ],
  [
    `%R = "tf.Neg"(%d) : (${D}) -> «!type|!outer|tensor<4x!element>»`,
    `%S = "tf.Const"() {value = #value} : () -> ${S}`,
    reshape,
  ],
  [
    `%R = «arith.|arith.|»constant true`,
    `%R = "acme.handle"() «|{dtype = !tf.string}» : () -> «i1|i1»`,
    `%R = "acme.handle"() : () -> «i1|!tf.string|tensor<!tf.string>»`,
    `%R = "tf.Neg"(%d) : (${D}) -> «${D}|${B}»`,
  ],
  [`%R = «call_indirect|func.call_indirect» %f() : () -> i1`, `%D = stablehlo.«add|and» %d, %d : ${D}`],
  [
    `%D, %S = "acme.pair"(%d) : (${D}) -> (${D}«, ${S}|»)`,
    `%R = "acme.use"(%d«|#0|#1», %s) : (${D}, ${S}) -> i1`,
    `%R = "acme.use"(%d#1) : (${S}) -> i1`,
  ],
  [
    `"acme.symbol"() {«name|sym_name» = "callee"} : () -> ()`,
    `%R = "acme.op"() {size = «1|1000» : i8} : () -> i1`,
    `%R = "acme.op"() {a = 1«|, a = 2»} : () -> i1`,
  ],
  [`%D = "acme.call"(%d) {f = «@callee|@absent|#callee»} : (${D}) -> ${D}`],
  // For the rules of `probes.ts`.
  [oddOrEven, `%R = "probe.fifth"(%m, %m, %m, %m, %s) : (${M}, ${M}, ${M}, ${M}, ${S}) -> i1`],
  [oddOrEven, `%P = "probe.middle"(%s) : (${S}) -> ${P}`, `%R = "probe.deep"(%p) : (${P}) -> i1`],
  [`%S = "probe.caller"() : () -> ${S}`, `%R = "probe.aside"(%s) : (${S}) -> i1`],
];

const PRELUDE = [
  `!type = «${D}|${B}»`,
  `!element = «f32|i1»`,
  "!outer = tensor<4x!element>",
  `#value = dense<«4|3»> : ${S}`,
  `#callee = «@callee|@absent»`,
  `"acme.handle"() : () -> «${"i1|".repeat(7)}!tf.string»`,
  `func.func private «@callee|@callee|@absent»(«${D}|${I}|${D}») -> ${D}`,
];

const REGIONS = [
  ['"acme.region"() ({', "}) : () -> ()"],
  ['"tf_device.launch"() <{device = "«cpu|tpu»"}> ({', `"tf_device.return"(«|%d») : («|${D}») -> ()`, "}) : () -> ()"],
  ["tf_executor.graph {", "tf_executor.fetch", "}"],
  ["module {", "}"],
];

/** An op with a location of its own has no template, and shares only its tail. */
const LOCATIONS = ["", "", "", "", "", "", " loc(#loc)", ' loc("x")'];
const STEMS = ["", "v_", "v_0"];
const CHOICE = /«(.*?)»/g;

/** The line as it stands, and all that it could be. */
export interface Line {
  text: string;
  twins: string[];
  /** Other lines depend on it, and not through a value. */
  reachesFar: boolean;
}

type Roll = (sides: number) => number;

function lineOf(pattern: string, roll: Roll): Line {
  const count = pattern.match(CHOICE)?.[0].split("|").length ?? 1;
  const twins = Array.from({ length: count }, (_, index) =>
    pattern.replace(CHOICE, (_, choices) => choices.split("|")[index]),
  );
  return { text: twins[roll(count)], twins, reachesFar: !/^ *%/.test(pattern) };
}

function asIsland(pattern: string) {
  const [, results, op] = /^(.*?) = (".*)/.exec(pattern) ?? [];
  return op ? `${results}, %C = tf_executor.island(%c) wraps ${op}` : pattern;
}

function bodyOf(patterns: string[], roll: Roll) {
  const isGraph = roll(5) === 4;
  const lines = isGraph ? ["tf_executor.graph {", "  %c = tf_executor.ControlTrigger {}"] : [];
  const open = isGraph ? [{ end: ["tf_executor.fetch", "}"], defined: 0 }] : [];
  const add = (line: string) => lines.push("  ".repeat(open.length) + line);
  /** Each value in reach, with the letter of its type. */
  const values = [...Object.keys(TYPES), "c"].map((letter) => ({ letter, name: `%${letter}` }));
  const close = () => {
    const { end, defined } = open.at(-1);
    end.slice(0, -1).forEach(add);
    open.pop();
    add(end.at(-1));
    values.length = defined;
  };

  // Numbers far apart, and stems that differ only by a zero, are what a map by number could confuse.
  const stride = [1, 1, 1000][roll(3)];
  const nameOf = (index: number) => `%${STEMS[index % 3]}${Math.floor(index / 3) * stride}`;
  let count = 0;
  for (let left = 12 + roll(20); left > 0; left--) {
    if (!isGraph && roll(6) === 5) {
      const [start, ...end] = REGIONS[roll(REGIONS.length)];
      add(start);
      open.push({ end, defined: values.length });
    }
    const pattern = patterns[roll(patterns.length)];
    const results = [];
    const line = (isGraph ? asIsland(pattern) : pattern).replace(/%([a-zA-Z])\b/g, (_, letter) => {
      const isUse = letter === letter.toLowerCase();
      const candidates = values.filter((value) => value.letter === letter).slice(-4);
      // Now and then a name is any name at all.
      const name =
        roll(40) === 39 ? nameOf(roll(count + 3)) : isUse ? candidates[roll(candidates.length)].name : nameOf(count++);
      if (!isUse) results.push({ letter: letter.toLowerCase(), name });
      return name;
    });
    add(line + LOCATIONS[roll(LOCATIONS.length)]);
    values.push(...results);
    if (!isGraph && open.length > 0 && roll(3) === 2) close();
  }
  while (open.length > 0) close();
  return lines;
}

function sectionOf(name: string, patterns: string[], roll: Roll) {
  const inputs = Object.entries(TYPES).map(
    ([letter, type]) => `%${letter}: ${letter === "d" ? `«${D}|${D}|${D}|${D}|${D}|${I}»` : type}`,
  );
  const body = bodyOf(patterns, roll).map((line) => `  ${line}`);
  return [...PRELUDE, `func.func @${name}(${inputs.join(", ")}) {`, ...body, "  return", "}", "#loc = loc(unknown)"];
}

/** Two sections, whose aliases and callee may differ though their ops read the same. */
function modelOf(family: string[], roll: Roll): Line[] {
  const patterns = roll(3) === 2 ? [...family, ...FAMILIES[roll(FAMILIES.length)]] : family;
  const lines = [...sectionOf("first", patterns, roll), "// -----", ...sectionOf("second", patterns, roll)];
  return lines.map((line) => lineOf(line, roll));
}

const ROLLS = 1500;
const rolls = fc.noShrink(fc.noBias(fc.uint16Array({ minLength: ROLLS, maxLength: ROLLS })));

/** Holds a property against so many models of each family, each with an `extra` value. */
export function forAllModels<Extra>(
  runs: number,
  holds: (lines: Line[], extra: Extra) => void,
  extra: fc.Arbitrary<Extra> = fc.constant(undefined),
) {
  FAMILIES.forEach((family, index) => {
    const model = rolls.map((numbers) => {
      let next = 0;
      return modelOf(family, (sides) => numbers[next++ % ROLLS] % sides);
    });
    const seed = Number(process.env.SEED ?? 1) * FAMILIES.length + index;
    fc.assert(fc.property(model, extra, holds), { seed, numRuns: Number(process.env.RUNS ?? runs) });
  });
}

/** Its twins change which block leads to which, which op ends one, and what that op hands on. */
export const BLOCKS = [
  "func.func @blocks(%go: i1) {",
  '  "tf_executor.graph"() ({',
  "    %ready = tf_executor.ControlTrigger {}",
  "    tf_executor.fetch«| %go : i1»",
  "  }) : () -> ()",
  "  cf.cond_br %go, ^left, «^left|^right»",
  "^left:",
  '  %0 = "acme.make"() : () -> i1',
  "  cf.br ^right",
  "«^right:|»",
  '  "acme.use"(%0) : (i1) -> ()',
  "  return",
  '  %1 = "acme.late"() : () -> «|i1»',
  "}",
].map((line) => lineOf(line, () => 0));

export function textOf(lines: Line[]) {
  return lines.map(({ text }) => `${text}\n`).join("");
}
