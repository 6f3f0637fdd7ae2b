import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareDumps } from "../../server/src/matching/dumps";
import { inSlices } from "../../server/src/text/work";
import { stepTexts } from "../../server/src/timeline/step-texts";
import { stepRecord } from "../../server/src/protocol/timeline-records";
import { readHeader } from "../../server/src/timeline/header";
import { timelineAt } from "../../server/src/timeline/read-timeline";
import { dialects } from "../support/dialects";
import { after, before, chain, fileOf, inModule, LOG, LOG_STEPS, stepsAt, stepsOf, timelineOf } from "./support";

const [ONE, TWO] = [chain("f", "Neg"), chain("f", "Neg", "Abs")];

describe("a header", () => {
  it.each([
    ["*** IR Dump After CSE ***", { moment: "after", pass: "CSE", hasFailed: false }],
    [
      "// *** IR Dump After CSE Failed *** ('func' operation: @main)",
      { pass: "CSE", function: "@main", hasFailed: true },
    ],
    [
      "// -----// IR Dump Before CSE (cse) ('func.func' operation: @a b) //----- //",
      { moment: "before", argument: "cse", function: '@"a b"' },
    ],
    [
      "// -----// IR Dump After Inliner (inline) ('builtin.module' operation: @m) //----- //",
      { pass: "Inliner", function: undefined },
    ],
    [
      "// -----// IR Dump After mlir::TFL::A Failed (a-b) //----- //",
      { pass: "mlir::TFL::A", argument: "a-b", hasFailed: true },
    ],
    [
      "// -----// IR Dump After (anonymous namespace)::A () //----- //",
      { pass: "(anonymous namespace)::A", argument: undefined },
    ],
    [
      "// -----// IR Dump Before Canon: canonicalize{top-down=true x=(a)} //----- //",
      { pass: "Canon", argument: "canonicalize" },
    ],
    ["// -----// IR Dump After Canon Failed: canonicalize{a=1} //----- //", { pass: "Canon", hasFailed: true }],
    ["// -----// IR Dump After mlir::detail::OpToOpPassAdaptor () //----- //", { isWrapper: true }],
  ])("%s", (line, header) => expect(readHeader(line)).toMatchObject(header));
});

describe("dumps after passes", () => {
  it("are held against the last known state, in a module or alone", async () => {
    expect(await stepsOf(LOG)).toEqual(LOG_STEPS);
  });

  it("give a failure its message and its place", async () => {
    expect(stepRecord((await timelineOf(LOG)).step(6))).toMatchObject({
      failed: true,
      changed: false,
      message: "model.mlir:3:8: error: no kernel for Relu",
      line: LOG.split("\n").findIndex((line) => line.includes("Failed")) + 1,
    });
  });

  it("take neither the IR in a message nor the compiler's output for a dump", async () => {
    const note = `a.mlir:1:1: note: see current operation: \n${TWO}`;
    expect(await stepsOf(after("A", ONE), note, after("B", ONE), TWO)).toEqual(["A @f unknown", "B @f unchanged"]);
  });

  it("judge a first module by its functions, if all were seen", async () => {
    const stepAfter = async (ir) => (await stepsOf(after("A", ONE), after("B", ir)))[1];
    expect(await stepAfter(inModule(ONE))).toBe("B module unchanged");
    expect(await stepAfter(inModule(TWO))).toBe("B module +1 op");
    expect(await stepAfter(inModule(ONE, chain("g")))).toBe("B module unknown");
  });

  it("show a change to a module's attributes, or to the order of its functions", async () => {
    const [first, swapped] = [inModule(ONE, chain("g")), inModule(chain("g"), ONE)];
    const marked = swapped.replace("module", "module attributes {tf.done}");
    const steps = await stepsOf(after("A", first), after("B", swapped), after("C", marked));
    expect(steps.slice(1)).toEqual(["B module changed", "C module changed"]);
  });

  it("keep apart modules of different names, and follow a nested one", async () => {
    const named = (name, ir) => inModule(ir).replace("module", `module @${name}`);
    const whole = inModule(named("a", TWO), named("b", TWO));
    const steps = await stepsOf(
      after("A", named("a", ONE)),
      after("B", named("b", TWO)),
      after("C", named("a", TWO)),
      after("D", whole),
    );
    expect(steps).toEqual(["A module unknown", "B module unknown", "C module +1 op", "D module unchanged"]);
  });

  it("don't hold a function against its namesake in another module", async () => {
    const whole = inModule(ONE, inModule(TWO));
    const steps = await stepsOf(
      after("A", ONE),
      after("B", TWO),
      after("C", whole),
      after("D", TWO),
      after("E", chain("f")),
    );
    expect(steps).toEqual(["A @f unknown", "B @f unknown", "C module unknown", "D @f unchanged", "E @f unknown"]);
  });
});

describe("dumps before passes", () => {
  it("are judged by the next dump of the same IR", async () => {
    const steps = await stepsOf(
      before("A", inModule(ONE, chain("g"))),
      before("B", TWO),
      before("B", chain("g")),
      before("C", inModule(TWO, chain("g", "Abs"))),
    );
    expect(steps).toEqual(["A module +1 op", "B @f unchanged", "B @g +1 op", "C module unknown"]);
  });

  it("pair with those after, around the passes that run inside", async () => {
    const steps = await stepsOf(
      before("Inliner", inModule(TWO)),
      before("A", ONE),
      after("A", ONE),
      after("Inliner", inModule(ONE)),
    );
    expect(steps).toEqual(["Inliner module -1 op", "A @f unchanged"]);
  });

  it("changed nothing if the compiler prints after a change and did not", async () => {
    const steps = await stepsOf(before("A", ONE), after("A", TWO), before("A", TWO), before("B", ONE));
    expect(steps).toEqual(["A @f +1 op", "A @f unchanged", "B @f unknown"]);
  });

  it("failed if an error follows", async () => {
    expect(await stepsOf(before("A", ONE), "a.mlir:2:3: error: no\n")).toEqual(["A @f failed"]);
    expect(await stepsOf(before("A", ONE), "a.mlir:2:3: warning: no\n")).toEqual(["A @f unknown"]);
  });
});

describe("a change", () => {
  const changes = async (first, second) => (await timelineOf(after("A", first), after("B", second))).step(2).changed;
  const body = (...lines) => `func.func @f(%a: i32) {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

  it("is not a new name, a location, an alias or a margin", async () => {
    expect(await changes(TWO, TWO.replaceAll("%0", "%7").replaceAll("%arg0", "%x"))).toBe(false);
    const aliased = `#loc1 = loc("a":1:1)\n#map = affine_map<() -> (3)>\n${inModule(body('"a.b"() {m = #map} : () -> () loc(#loc1)'))}`;
    expect(await changes(aliased, body('"a.b"() {m = affine_map<() -> (3)>} : () -> () loc("a":1:1)'))).toBe(false);
  });

  it("is another operand, or another meaning of an alias", async () => {
    const using = (name) => body("%0 = a.b %a", "%1 = a.b %a", `a.use ${name}`);
    expect(await changes(using("%0"), using("%1"))).toBe(true);
    const defining = (value) => `#map = ${value}\n${inModule(body("a.b #map"))}`;
    expect(await changes(defining(1), defining(2))).toBe(true);
  });

  const withData = (data, ...inner) =>
    `${inModule(...inner)}\n{-#\n  dialect_resources: {\n    builtin: {\n      unused: "0x04",\n      w: "0x${data}"\n    }\n  }\n#-}\n`;
  const READS = body("%0 = arith.constant dense_resource<w> : tensor<1xi8>");

  it("is other data for a resource, in the function that uses it", async () => {
    const [first, second] = ["0100000001", "0100000002"].map((data) => withData(data, READS, chain("other")));
    const timeline = await timelineOf(after("A", first), after("B", second));
    expect(timeline.step(2).changes.map(({ after }) => after.name)).toEqual(["@f"]);
    const { lines } = compareDumps(await inSlices(stepTexts(timeline.step(2))), dialects);
    expect(lines.filter(({ text }) => text.includes("0x")).map(({ text }) => text.trim())).toEqual([
      'w: "0x0100000001"',
      'w: "0x0100000002"',
    ]);
  });

  it("is not data that one dump leaves out, that nothing uses, or that the compiler's output has", async () => {
    expect(await changes(withData("01", READS), withData("01", READS))).toBe(false);
    expect(await changes(withData("01", READS), READS)).toBe(false);
    expect(await changes(withData("01", TWO), withData("02", TWO))).toBe(false);
    expect(await changes(withData("01", READS), withData("01", READS) + withData("02", READS))).toBe(false);
  });

  it("is not that regions side by side stop sharing names", async () => {
    const regions = (first, second) =>
      body(
        "a.if {",
        `  ${first} = a.b`,
        `  a.yield ${first}`,
        "} else {",
        `  ${second} = a.b`,
        `  a.yield ${second}`,
        "}",
      );
    expect(await changes(regions("%0", "%0"), regions("%1", "%2"))).toBe(false);
  });

  it("is unknown between the custom and the generic form", async () => {
    const generic =
      '"func.func"() ({\n  "func.return"() : () -> ()\n}) {function_type = () -> (), sym_name = "f"} : () -> ()\n';
    expect(await stepsOf(after("A", ONE), after("B", generic), after("C", generic))).toEqual([
      "A @f unknown",
      "B @f unknown",
      "C @f unchanged",
    ]);
  });

  it("counts a wrapped op as an island, an op and a yield", async () => {
    const wrapped = body('%0 = tf_executor.island wraps "tf.NoOp"() : () -> ()');
    expect((await stepsOf(after("A", wrapped), after("B", body('"tf.NoOp"() : () -> ()'))))[1]).toBe("B @f -2 ops");
  });

  it("is found in the middle of a line of megabytes, and far into a long function", async () => {
    const data = "AB".repeat(700_000);
    const constant = (name, middle) =>
      body(`${name} = "tf.Const"() {value = dense<"0x${data}${middle}${data}"> : tensor<9xi8>} : () -> i8`);
    const long = (last) => chain("g", ...Array(5000).fill("Neg"), last);
    const dumps = [
      constant("%0", "00"),
      inModule(constant("%cst", "00")),
      constant("%0", "01"),
      long("Abs"),
      inModule(long("Abs"), constant("%0", "01")),
      long("Sin"),
    ];
    const timeline = await timelineAt(fileOf(dumps.map((ir) => after("A", ir)).join("")), dialects);
    expect(timeline.steps().map(({ changed }) => changed)).toEqual([undefined, false, true, undefined, false, true]);
  });
});

describe("a log as it is saved", () => {
  let second = 0;
  const utf16 = Buffer.from(`\ufeff${LOG.replaceAll("\n", "\r\n")}`, "utf16le");
  it.each([
    ["CRLF", LOG.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\ufeff${LOG}`],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["no last newline", LOG.trimEnd()],
    ["tabs", LOG.replaceAll("  ", "\t")],
    ["colour codes", LOG.replace(/^.+$/gm, "\x1b[1;32m$&\x1b[0m").replace("error:", "\x1b[31merror:\x1b[0m")],
    ["a prefix on each line", LOG.replace(/^/gm, () => `I0000 00:00:${++second}.5 123 dump.cc:12] `)],
    ["a prefix on each header", LOG.replace(/^\/\//gm, "2024-01-01 12:00:00.123456: I a/dump.cc:12] //")],
    ["another thread's messages", LOG.replace(/^ +return/gm, "W0000 00:00:17.5 124 gpu.cc:3] no GPU\n$&")],
    ["headers after a progress bar", LOG.replace(/^\/\//gm, "3/7 [==>....]//")],
  ])("gives the same steps with %s", async (_, content) => expect(await stepsAt(fileOf(content))).toEqual(LOG_STEPS));

  it("may end in a declaration", async () => {
    const declaration = "func.func private @f(i32) -> i32";
    expect((await stepsOf(after("A", declaration), after("B", declaration).trimEnd()))[1]).toBe("B @f unchanged");
  });

  it("keeps names and messages that aren't ASCII", async () => {
    const log = `é.mlir:1:1: error: 图\n${after("Paß Failed", chain('"\\C3\\A9"'))}`;
    const [step] = (await timelineAt(fileOf(log), dialects)).steps().map(stepRecord);
    expect(step).toMatchObject({ pass: "Paß", function: '@"é"', message: "é.mlir:1:1: error: 图" });
  });

  it("says nothing false wherever it is cut off", async () => {
    const whole = (await timelineOf(LOG)).steps().map(stepRecord);
    const property = fc.asyncProperty(fc.integer({ min: LOG.indexOf("\n"), max: LOG.length }), async (length) => {
      const cut = LOG.slice(0, length);
      const steps = (await timelineOf(cut)).steps().map(stepRecord);
      expect(steps).toHaveLength(cut.match(/\/\/----- \/\//g).length);
      expect(steps.slice(0, -1)).toEqual(whole.slice(0, steps.length - 1));
      expect([null, whole[steps.length - 1].changed]).toContain(steps.at(-1).changed);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

it("reports progress, and stops when cancelled", async () => {
  const [path, fractions, stop] = [fileOf(LOG.repeat(300)), [], new AbortController()];
  await timelineAt(path, dialects, { onProgress: (fraction) => fractions.push(fraction) });
  expect([fractions.length > 1, fractions.at(-1)]).toEqual([true, 1]);
  stop.abort(new Error("Stopped"));
  await expect(timelineAt(path, dialects, { cancellation: stop.signal })).rejects.toThrow("Stopped");
});

describe("the inliner, with dumps only after each pass", () => {
  const start = after("Import (import)", inModule(ONE));
  const canonical = (ir: string) => after("Canonicalizer (canonicalize)", ir);
  const lastTwo = async (...dumps: string[]) =>
    (await timelineOf(start, ...dumps, after("Inliner (inline)", inModule(TWO)))).steps().slice(-2).map(stepRecord);

  it("is not called idle when a function changed between its runs of the canonicalizer", async () => {
    expect(await lastTwo(canonical(ONE), canonical(TWO))).toMatchObject([
      { changed: true, opDelta: 1, note: expect.stringContaining("the inliner") },
      { changed: null },
    ]);
  });

  it("is idle when the first of those runs made the change", async () => {
    expect(await lastTwo(canonical(TWO), canonical(TWO))).toMatchObject([{ changed: false }, { changed: false }]);
  });
});
