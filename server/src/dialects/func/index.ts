import type { Finding, OpDefinition, OpView } from "../../core/op";
import { surelyDiffer, typeText } from "../../core/types";
import { withFormat } from "../../format/compile";
import { namesText } from "../../format/list-text";
import { assemble, described, type DialectSource } from "../assemble";
import { plainCall } from "../calls";
import { compareTypeLists, shown } from "../findings";
import { verifyDeclarationIsHidden, verifyFunctionLike } from "../function-checks";
import { functionSyntax } from "./function-syntax";
import { compareCall, FUNCTION, FUNCTION_RETURN, signatureOf, symbolOf } from "./signature";

function verifyReturn(op: OpView): Finding | undefined {
  const signature = signatureOf(op.parent);
  if (!signature) return undefined;
  const name = symbolOf(op.parent!);
  return compareTypeLists({
    found: op.operandTypes,
    expected: signature.results,
    noun: "operand",
    owner: "this return",
    authority: `${name} returns`,
    related: { op: op.parent!, message: `The signature of ${name}` },
  });
}

/** The op that an attribute names, or a finding if it is no function. */
function lookUpFunction(op: OpView, attribute: string): { callee?: OpView; finding?: Finding } {
  const reference = op.attribute(attribute);
  if (reference?.kind !== "symbol") return {};
  if (reference.path.length > 1) {
    const message = `${op.name} can only name a function of its own module, with no '::'.`;
    return { finding: { code: "invalid-attribute", message } };
  }
  const callee = op.lookUpSymbol(reference.path);
  if (!callee || callee.name === FUNCTION) return { callee };
  const message = `${symbolOf(callee)} is a ${callee.name}, but ${op.name} needs a func.func.`;
  return { finding: { code: "signature-mismatch", message, related: { op: callee, message: "Defined here" } } };
}

function verifyCall(op: OpView): Finding | undefined {
  const { callee, finding } = lookUpFunction(op, "callee");
  const signature = signatureOf(callee);
  if (!callee || !signature) return finding;
  const name = symbolOf(callee);
  return compareCall(op, name, signature, {
    owner: "this call",
    related: { op: callee, message: `The signature of ${name}` },
  });
}

function verifyConstant(op: OpView): Finding | undefined {
  const { callee, finding } = lookUpFunction(op, "value");
  const signature = signatureOf(callee);
  if (!callee || !signature || !surelyDiffer(signature, op.resultTypes[0])) return finding;
  const message = `This constant has the type ${shown(op.resultTypes[0])}, but ${symbolOf(callee)} is ${shown(signature)}.`;
  return { code: "signature-mismatch", message, related: { op: callee, message: "Defined here" } };
}

function verifyIndirectCall(op: OpView): Finding | undefined {
  const [callee, ...operands] = op.operandTypes;
  if (callee.kind !== "function") {
    return { code: "signature-mismatch", message: `The callee must have a function type, but is ${shown(callee)}.` };
  }
  const owner = "this call";
  return (
    compareTypeLists({
      owner,
      found: operands,
      expected: callee.inputs,
      noun: "argument",
      authority: "the callee takes",
    }) ??
    compareTypeLists({
      owner,
      found: op.resultTypes,
      expected: callee.results,
      noun: "result",
      authority: "the callee returns",
    })
  );
}

export const functionOp: OpDefinition = {
  name: FUNCTION,
  operands: [],
  results: [],
  attributes: [
    { name: "sym_name", kind: "string" },
    { name: "function_type", kind: "type" },
    { name: "sym_visibility", kind: "string", optional: true },
  ],
  regionCount: 1,
  regionKind: "sequence",
  isIsolated: true,
  isSymbol: true,
  isTimeless: true,
  defaultDialect: "func",
  syntax: functionSyntax,
  verify: (op) => verifyFunctionLike(op) ?? verifyDeclarationIsHidden(op),
};

const returnOp = withFormat("attr-dict ($operands^ ':' type($operands))?", {
  name: FUNCTION_RETURN,
  operands: [{ name: "operands", count: "many" }],
  results: [],
  regionCount: 0,
  isTerminator: true,
  isTimeless: true,
  parents: [FUNCTION],
  verify: verifyReturn,
});

const callOp = withFormat("$callee '(' $operands ')' attr-dict ':' functional-type($operands, $results)", {
  name: "func.call",
  operands: [{ name: "operands", count: "many" }],
  results: [{ name: "results", count: "many" }],
  attributes: [{ name: "callee", kind: "symbol" }],
  regionCount: 0,
  resolvedSymbols: ["callee"],
  calls: [plainCall("callee")],
  isTimeless: true,
  verify: verifyCall,
});

const constantOp = withFormat("attr-dict $value ':' type($result)", {
  name: "func.constant",
  operands: [],
  results: [{ name: "result" }],
  attributes: [{ name: "value", kind: "symbol" }],
  regionCount: 0,
  resolvedSymbols: ["value"],
  calls: [
    {
      attribute: "value",
      role: "the function taken as a value",
      runs: "unknown",
      passing: ({ resultTypes: [type] }) => (type?.kind === "function" ? { type } : {}),
    },
  ],
  verify: verifyConstant,
});

const indirectCallOp: OpDefinition = {
  name: "func.call_indirect",
  operands: [{ name: "callee" }, { name: "arguments", count: "many" }],
  regionCount: 0,
  isTimeless: true,
  verify: verifyIndirectCall,
  syntax: {
    parse(parser) {
      const operands = [parser.readOperand(), ...parser.bracketed("(", ")", () => parser.readOperand())];
      parser.readAttributes();
      parser.expect(":");
      const type = parser.readFunctionType();
      parser.setOperandTypes(operands, [type, ...type.inputs]);
      parser.setResultTypes(type.results);
    },
    print({ operands: [callee, ...rest], attributesText }) {
      return ` ${callee.name}(${namesText(rest)})${attributesText()} : ${typeText(callee.type)}`;
    },
  },
};

export const FUNC_OPS = [functionOp, returnOp, callOp, constantOp, indirectCallOp];
export const func: DialectSource = assemble("func", [described(FUNC_OPS)]);
