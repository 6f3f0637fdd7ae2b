import { expect, test } from "vitest";
import { preview } from "../../server/src/previews/preview";
import { dialects } from "../support/dialects";

const TEXT = `module {
  func.func @plain() {
    return
  }
  func.func private @clustered(%x: i1) {
    "tf_device.cluster"() ({
      "tf.Use"(%x) : (i1) -> ()
      tf_device.return
    }) : () -> ()
    return
  }
}
`;

function shown(marker: string, pipeline: string, text = TEXT) {
  const { subject, outcome } = preview({ text, offset: text.indexOf(marker), pipeline }, dialects);
  const signs = { same: " ", added: "+", removed: "-", gap: "…" };
  return "errors" in outcome
    ? outcome.errors
    : [subject, ...outcome.value.lines.map((line) => signs[line.kind] + line.text)];
}

test("it shows the function, and the new functions that it leads to", () => {
  expect(shown("tf.Use", "tf-device-cluster-outlining")).toEqual([
    "@clustered",
    " func.func private @clustered(%x: i1) {",
    '-  "tf_device.cluster"() ({',
    '-    "tf.Use"(%x) : (i1) -> ()',
    "-    tf_device.return",
    "-  }) : () -> ()",
    '+  "tf_device.cluster_func"(%x) <{func = @_func}> : (i1) -> ()',
    "   return",
    " }",
    "+func.func private @_func(%x: i1) {",
    '+  "tf.Use"(%x) : (i1) -> ()',
    "+  return",
    "+}",
  ]);
});

test("each op that goes is followed by the one that replaces it", () => {
  const cluster = (name: string) =>
    `  ${name} = "tf_device.cluster"() ({\n    tf_device.return %x : i1\n  }) : () -> i1\n`;
  const lines = shown(
    "@f",
    "tf-device-cluster-outlining",
    `func.func @f(%x: i1) {\n${cluster("%a")}${cluster("%b")}  return\n}`,
  );
  expect(lines.map((line) => String(line)[0]).join("")).toMatch(/^@ ---\+---\+ /);
});

test("a function that the pass leaves alone has no lines", () => {
  expect(shown("  func.func @plain", "tf-device-cluster-outlining")).toEqual(["@plain"]);
});

test("a function that the pass removes is all red", () => {
  expect(shown("@clustered", "symbol-dce").slice(1)).toEqual(Array(7).fill(expect.stringMatching(/^-/)));
});

test("outside any function it shows the module", () => {
  expect(shown("module", "symbol-dce").slice(0, 3)).toEqual(["module", "…2 unchanged lines", "     return"]);
});

test("a failure has its place, and an unknown pass has none", () => {
  const broken = TEXT.replace("(%x) :", "(%y) :");
  expect(shown("@plain", "symbol-dce", broken)).toEqual([
    { message: "%y is not defined.", span: { start: broken.indexOf("%y"), end: broken.indexOf("%y") + 2 } },
  ]);
  expect(shown("@plain", "nope")).toEqual([{ message: "The built-in engine has no pass 'nope'." }]);
});
