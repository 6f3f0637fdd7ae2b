import type { FunctionType } from "./types";

/** How an op runs a function. Of its `alternative`s, one runs. A `condition` and a `body` are those of a loop. */
export type Running = "once" | "alternative" | "condition" | "body" | "unknown";

/** How values pass between one op and its callee. Whatever is left out is not known. */
export interface Passing {
  /** The signature that the op expects. */
  readonly type?: FunctionType;
  /** For each of the callee's arguments, the op's operand that becomes it. In a loop, that is the first round's. */
  readonly operands?: readonly (number | undefined)[];
  /** For each of the callee's results, the op's result that it becomes. */
  readonly results?: readonly number[];
}

/** An attribute that names a function, or a list of them. */
export interface CalleeDefinition<Op> {
  readonly attribute: string;
  /** In words, such as "the loop's condition". `#` stands for the position in a list. */
  readonly role: string;
  readonly runs: Running;
  /** The attribute is a string, and not a symbol. */
  readonly isString?: boolean;
  /** Only for an op that is understood. */
  passing?(op: Op): Passing;
}

export const PLAIN_CALLEE = "the callee";

export function roleAt({ role }: CalleeDefinition<never>, position: number): string {
  return role.replace("#", String(position));
}
