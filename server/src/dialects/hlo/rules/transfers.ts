// Ops that move data to and from the host or another device, in an order that tokens set.
import { attributeText } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { counted, shortened } from "../../../text/wording";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { arrayElements } from "../../constants";
import { fault, firstFinding } from "../../findings";
import { free } from "../../kit/costs";
import { badAttribute, badType, isSet } from "../../kit/needs";
import { costs, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { fieldsOf, numberField } from "./support/attributes";
import { onceResolved } from "./support/results";

const CHANNEL_TYPES = { "device to device": 1, "device to host": 2, "host to device": 3 };

function needChannel(op: OpView, hostDirection: keyof typeof CHANNEL_TYPES): Finding | undefined {
  const [channel, isHost] = [fieldsOf(op.attribute("channel_handle")), isSet(op, "is_host_transfer")];
  const direction = isHost ? hostDirection : "device to device";
  if (!channel || numberField(channel, "type") === CHANNEL_TYPES[direction]) return undefined;
  const demand = `be of type ${CHANNEL_TYPES[direction]} (${direction}), because is_host_transfer is ${isHost}`;
  return badAttribute(op, "channel_handle", `of type ${numberField(channel, "type")}`, demand);
}

function needTensorsThenToken(op: OpView, results: readonly Value[]): Finding | undefined {
  const last = results.at(-1);
  if (!last) return fault("result-count", `The results of ${op.name} must end with a token, but there are none.`);
  if (last.type.kind !== "dialect" || !last.type.name.endsWith(".token"))
    return badType(last, "be a token, as it is the last");
  const other = results.slice(0, -1).find(({ type }) => type.kind !== "tensor");
  return other && badType(other, "be a tensor, as all but the last are");
}

function needLayouts(op: OpView): Finding | undefined {
  const [layouts, tensors] = [arrayElements(op.attribute("layout")), op.resultTypes.length - 1];
  if (layouts && layouts.length !== tensors)
    return badAttribute(
      op,
      "layout",
      `a list of ${layouts.length}`,
      `have ${counted(tensors, "list")}, one for each tensor`,
    );
  return firstFinding(layouts, (layout, index) =>
    arrayElements(layout)?.every(({ kind }) => kind === "integer" || kind === "boolean")
      ? undefined
      : badAttribute(op, `layout[${index}]`, shortened(attributeText(layout)), "be a list of integers"),
  );
}

function transfer(check: Check): Refinement {
  return all(costs(free), onceResolved(check));
}

export const TRANSFER_RULES: Refinements = {
  ...each(["after_all", "create_token", "outfeed"], costs(free)),
  infeed: transfer((_, results, op) => needTensorsThenToken(op, results) ?? needLayouts(op)),
  recv: transfer((_, results, op) => needChannel(op, "host to device") ?? needTensorsThenToken(op, results)),
  send: transfer((_, __, op) => needChannel(op, "device to host")),
};
