// Writes a manual computation anew around a part of its body, for a slice.
import type { OpView } from "../../core/op";
import type { Enclosure } from "../../core/region-flow";
import { DYNAMIC, signatureText, tensorType, typeText, type Type } from "../../core/types";
import { BARE_SHARDINGS, MANUAL_AXES, type Sharding } from "./attributes";
import { inMeshOrder, waysOf } from "./axes";
import { manualMeshOf } from "./computations";
import { MANUAL, manualAxesOf, meshOf, RETURN } from "./written";

function shardingsOf(op: OpView, name: string): readonly Sharding[] {
  return BARE_SHARDINGS.in(op.attribute(name)) ?? [];
}

/** Every device has its own value, so theirs are joined along dimension 0. A scalar has no room for that. */
function leaving(op: OpView, local: Type): { sharding: Sharding; type: Type } {
  const mesh = manualMeshOf(op)!;
  const all = [...shardingsOf(op, "in_shardings"), ...shardingsOf(op, "out_shardings")];
  const model = all.find((sharding) => meshOf(sharding, op) === mesh)!;
  const axes = inMeshOrder(
    [...new Set(manualAxesOf(op))].map((name) => ({ name })),
    mesh,
  );
  const shape = local.kind === "tensor" ? local.shape! : [];
  const dimensions = shape.map((_, at) => ({ axes: at === 0 ? axes : [], isOpen: true }));
  const sizes = shape.map((size, at) => (at > 0 || size === DYNAMIC ? size : size * waysOf(axes, mesh)));
  return {
    sharding: { mesh: model.mesh, dimensions, replicated: [], unreduced: [] },
    type: local.kind === "tensor" ? tensorType(sizes, local.element) : local,
  };
}

export const MANUAL_ENCLOSURE: Enclosure<OpView> = {
  terminator: RETURN,
  canHandOn: (op, type) =>
    manualMeshOf(op) !== undefined &&
    (type.kind === "tensor" ? !!type.shape : !("shape" in type) && type.kind !== "tuple"),
  around(op, inputs, handed) {
    const given = shardingsOf(op, "in_shardings");
    const left = handed.map((type) => leaving(op, type));
    const resultTypes = left.map(({ type }) => type);
    const parameters = inputs.map(
      ({ index, argument }) => `${argument}: ${typeText(op.regions[0].blocks[0].argumentTypes[index])}`,
    );
    const head = [
      `${MANUAL}(${inputs.map(({ operand }) => operand).join(", ")})`,
      `in_shardings=${BARE_SHARDINGS.bodyText(inputs.map(({ index }) => given[index]))}`,
      `out_shardings=${BARE_SHARDINGS.bodyText(left.map(({ sharding }) => sharding))}`,
      `manual_axes=${MANUAL_AXES.bodyText(manualAxesOf(op))}`,
      `(${parameters.join(", ")}) {`,
    ];
    const operandTypes = inputs.map(({ index }) => typeText(op.operandTypes[index]));
    return {
      open: head.join(" "),
      close: `} : ${signatureText(operandTypes, resultTypes.map(typeText))}`,
      resultTypes,
    };
  },
  note: "A tensor that leaves it has the values of all devices, joined along dimension 0.",
};
