// HLO can give a dynamic dimension an upper bound, in a tensor's encoding.
import { DYNAMIC, type Type } from "../../core/types";
import { counted } from "../../text/wording";
import { shown } from "../findings";
import { shapeOf, type Shape } from "../shapes";

const BOUNDS = /^#(?:stablehlo|mhlo)\.(?:bounds\s*<|type_extensions\s*<\s*bounds\s*=\s*\[)([-\d?,\s]*)[\]>]/;

/** From `#stablehlo.bounds<4, ?>` or `#mhlo.type_extensions<bounds = [4, ?]>`. No bound is `DYNAMIC`. */
export function boundsOf(type: Type): Shape | undefined {
  const list = type.kind === "tensor" && type.extras.length > 0 ? BOUNDS.exec(type.extras[0])?.[1] : undefined;
  if (list === undefined) return undefined;
  return (list.match(/\?|-?\d+/g) ?? []).map((bound) => (bound === "?" ? DYNAMIC : Math.max(Number(bound), DYNAMIC)));
}

/** The most that each dimension can be: its size, else its bound, else `DYNAMIC`. */
export function limitsOf(type: Type): Shape | undefined {
  const bounds = boundsOf(type);
  return bounds
    ? shapeOf(type)?.map((size, axis) => (size === DYNAMIC ? (bounds[axis] ?? size) : size))
    : shapeOf(type);
}

/** What is wrong with the bounds of one of the types, as a clause. */
export function faultInBounds(types: readonly Type[]): string | undefined {
  for (const type of types) {
    const [bounds, shape] = [boundsOf(type), shapeOf(type)];
    if (!bounds || !shape || type.hasAlias) continue;
    if (bounds.length !== shape.length)
      return `${shown(type)} has ${counted(bounds.length, "bound")}, but its rank is ${shape.length}`;
    const axis = shape.findIndex((size, index) => size !== DYNAMIC && bounds[index] !== DYNAMIC);
    if (axis >= 0) return `dimension ${axis} of ${shown(type)} is static, so its bound must be written '?'`;
  }
  return undefined;
}

/** Whether `size` is no more than `limit`, as far as is known. */
export function fitsWithin(size: number, limit: number): boolean {
  return limit === DYNAMIC || size <= limit;
}
