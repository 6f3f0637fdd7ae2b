import { describe, expect, test } from "vitest";
import { openText } from "../support/document";

/** `‹` marks the cursor, `«` the definition, and `›` each other reference. */
function marks(snippet: string) {
  const offsets: Record<string, number[]> = { "‹": [], "«": [], "›": [] };
  let text = "";
  for (const character of snippet) {
    if (character in offsets) offsets[character].push(text.length);
    else text += character;
  }
  return {
    document: openText(text),
    cursor: offsets["‹"][0],
    definition: offsets["«"][0],
    others: offsets["›"],
  };
}

const CALLEE = "func.func private «@f()\n";

describe("definition and references", () => {
  test.each([
    ["an argument", "func.func @f(«%a: i1) {\n  acme.use ‹%a, ›%a\n  return\n}\nfunc.func private @g(%a: i1)"],
    ["a result of a group", '%x, «%y:2 = "acme.op"() : () -> (i1, i1, i1)\nacme.use ‹%y#1, ›%y#0, %x'],
    ["a value in the nearest region", "acme.a {\n  %x = acme.op\n}\nacme.b {\n  «%x = acme.op\n  acme.use ‹%x\n}"],
    ["what unknown syntax binds", "%n = acme.op\nacme.loop «%i = %n {\n  acme.use ‹%i\n} else {\n  acme.use ›%i\n}"],
    ["a value that unknown syntax only uses", "«%n = acme.op\nacme.when ›%n {\n  acme.use ‹%n\n}"],
    [
      "a replicated input",
      "%a = acme.op\ntf_device.replicate([%a, %a] as «%one: i1) {n = 2 : i32} {\n  acme.use ‹%one\n}",
    ],
    ["a block", "acme.a {\n  acme.jump ‹^next\n«^next:\n  acme.jump ›^next\n}"],
    ["an alias", '«!t = i1\n"acme.op"() {a = tensor<›!t>} : () -> ‹!t'],
    ["a location defined later", 'acme.op loc(‹#here)\n«#here = loc("a.py":1:1)'],
    [
      "a resource",
      '"acme.op"() {a = dense_resource<‹w> : tensor<i1>} : () -> ()\n{-# dialect_resources: {builtin: {«w: "0x00"}} #-}',
    ],
    [
      "a callee in any attribute",
      `${CALLEE}"acme.op"() {cond = ‹@f, branches = [›@f], nested = {body = ›@f}} : () -> ()`,
    ],
    [
      "a callee in a dialect's attribute",
      `${CALLEE}"acme.op"() {f = #tf_type.func<‹@f, {}>, g = #acme.call<›@f>} : () -> ()`,
    ],
    ["a quoted callee", `${CALLEE}acme.call ‹@"f"() {f = ›@"\\66"}`],
    [
      "a nested callee",
      'module @inner {\n  func.func private «@f()\n}\nfunc.func private @f()\n"acme.op"() {f = @inner::‹@f} : () -> ()',
    ],
    [
      "the module of a nested callee",
      'module «@inner {\n  func.func private @f()\n}\n"acme.op"() {f = ‹@inner::@f} : () -> ()',
    ],
    ["a symbol in generic form", '"acme.global"() {sym_name = «"g"} : () -> ()\n"acme.op"() {g = ‹@g} : () -> ()'],
    ["a function of an unknown dialect", 'acme.func «@f(%a: i1) {\n  finish\n}\n"acme.op"() {f = ‹@f} : () -> ()'],
    ["a name in a later section", "%x = acme.op\n// -----\n«%x = acme.op\nacme.use ‹%x"],
    ["a name in a broken op", 'func.func @f(«%a: i1 {\n  "acme.op"(%z ‹%a\n  acme.use ›%a\n}'],
  ])("%s", (_, snippet) => {
    const { document, cursor, definition, others } = marks(snippet);
    const ascending = (offsets: number[]) => offsets.toSorted((left, right) => left - right);
    expect(document.definition(cursor)?.start).toBe(definition);
    expect(document.references(cursor, false).map(({ start }) => start)).toEqual(ascending([cursor, ...others]));
    expect(document.references(definition, true).map(({ start }) => start)).toEqual(
      ascending([definition, cursor, ...others]),
    );
  });

  test("the cursor may stand just after the name", () => {
    const { document, cursor, definition } = marks("«%x = acme.op\nacme.use %x‹");
    expect(document.definition(cursor)?.start).toBe(definition);
  });

  test.each([
    ["a custom call's target", "func.func private @f()\nstablehlo.custom_call ‹@f() : () -> ()"],
    ["an undefined name", "acme.use ‹%x"],
    ["a comment", "%x = acme.op // ‹%x"],
    ["an empty text", "‹"],
  ])("%s leads nowhere", (_, snippet) => {
    const { document, cursor } = marks(snippet);
    expect(document.definition(cursor)).toBeUndefined();
  });
});

test("the outline has modules, functions, other symbols and aliases, but no locations", () => {
  const document = openText(`!t = i1
#here = loc("a.py":1:1)
module @m {
  "acme.global"() {sym_name = "weights"} : () -> ()
  func.func private @declared()
  func.func @"with space"(%a: i1) -> i1 {
    return %a : i1
  }
}`);
  expect(document.outline()).toMatchObject([
    { kind: "alias", name: "!t" },
    {
      kind: "module",
      name: "@m",
      children: [
        { kind: "symbol", name: "@weights", detail: "acme.global" },
        { kind: "function", name: "@declared" },
        { kind: "function", name: '@"with space"', detail: "(i1) -> i1" },
      ],
    },
  ]);
  expect(document.functions().map(({ name }) => name)).toEqual(['@"with space"']);
});
