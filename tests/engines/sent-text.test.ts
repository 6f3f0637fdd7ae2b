import { expect, test } from "vitest";
import { arrange } from "../../server/src/engines/external/sent-text";
import { dialects } from "../support/dialects";

test("an engine is sent a log's IR without its messages, and its positions lead back", () => {
  const source = "in.mlir:1:1: warning: mind this\n  quoted\n  ^\nmodule {\n}\n<unknown>:0: error: it failed\n";
  const sent = arrange(source, dialects, false);
  expect(sent.text.trim()).toBe("module {\n}");
  expect(sent.offsetOf(false, 1, 1)).toBe(source.indexOf("module"));
});

test.each(['loc("relu")', 'loc ("relu")', "loc(#named)"])(
  "%s keeps its name outermost when it is marked",
  (location) => {
    const { text } = arrange(`#named = loc("relu")\n"x.op"() : () -> () ${location}\n`, dialects, true);
    expect(text).toContain('("relu"(fused["<mlir-tf>":2:1, ');
  },
);
