// Slices and graphs at random places of random modules.
import fc from "fast-check";
import { expect, test } from "vitest";
import { allNodes } from "../../server/src/ide/dataflow/graph/model";
import { openText } from "../support/document";
import { BRANCHES, LOOP, MODEL, NEXT_ITERATION, REPLICATED, VARIABLES } from "../ide/dataflow/support";
import { errorsOf } from "../support/mlir";
import { tensorFlowPython } from "../support/requirements";
import { tensorFlow } from "../tensorflow/reference";
import { randomModule } from "./passes/random-module";

const RUNS = { seed: 6, numRuns: Number(process.env.MLIR_TF_MODULES ?? 300) };

const generated = fc.nat().map(randomModule);
const modules = fc.oneof(
  { weight: 3, arbitrary: generated },
  { weight: 1, arbitrary: fc.constantFrom(MODEL, LOOP, BRANCHES, VARIABLES, NEXT_ITERATION, REPLICATED) },
);

/** A value, or the start of a line that begins an op. */
function placeIn(text: string, choice: number) {
  const places = [...text.matchAll(/%|^(?= *["%])/gm)];
  return places[choice % places.length].index;
}

const sliceAt = (text: string, choice: number) => openText(text).dataflow.extract(placeIn(text, choice));

test("every slice verifies", () => {
  fc.assert(
    fc.property(modules, fc.nat(), (text, choice) => {
      const slice = sliceAt(text, choice);
      expect(
        errorsOf(slice).map(({ message }) => message),
        slice,
      ).toEqual([]);
    }),
    RUNS,
  );
});

test.skipIf(!tensorFlowPython)("TensorFlow accepts every slice", () => {
  const slices = fc.sample(fc.tuple(generated, fc.nat()), RUNS).map(([text, choice]) => sliceAt(text, choice));
  tensorFlow(slices.map((slice) => [slice, ""])).forEach((answer, index) =>
    expect(answer, slices[index]).toHaveProperty("printed"),
  );
});

test("in damaged text, slices stay inside the text and graphs join only their own nodes", () => {
  fc.assert(
    fc.property(
      modules,
      fc.nat(),
      fc.nat(40),
      fc.nat(),
      fc.integer({ min: 1, max: 60 }),
      (whole, cut, length, choice, mostNodes) => {
        const text = whole.slice(0, cut % whole.length) + whole.slice((cut % whole.length) + length);
        const { dataflow } = openText(text);
        const offset = choice % (text.length + 1);
        for (const direction of ["backward", "forward"] as const)
          for (const { start, end } of dataflow.slice(offset, direction)?.faded ?? [])
            expect(0 <= start && start <= end && end <= text.length).toBe(true);
        expect(dataflow.extract(offset) ?? "module").toContain("module");
        const options = { mostNodes, collapsed: [cut % text.length] };
        for (const graph of [dataflow.graph(offset, options), dataflow.callGraph(offset, options)]) {
          const ids = allNodes(graph?.nodes ?? []).map(({ id }) => id);
          expect(new Set(ids).size).toBe(ids.length);
          for (const { from, to } of graph?.edges ?? []) expect(ids).toEqual(expect.arrayContaining([from, to]));
        }
      },
    ),
    RUNS,
  );
});
