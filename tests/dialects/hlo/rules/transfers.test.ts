import { describeOp, VALID } from "./describe-op";
import { struct } from "./op-text";

function channel(type: number, is_host_transfer?: boolean) {
  return { channel_handle: struct("channel_handle", { handle: 1, type }), is_host_transfer };
}

describeOp("infeed", { in: ["token"], out: ["2x3xf32", "token"], attributes: { layout: "[[1, 0]]" } }, [
  [{ out: [] }, "must end with a token"],
  [{ out: ["2x3xf32", "f32"] }, "must be a token, as it is the last"],
  [{ out: ["token", "token"] }, "must be a tensor, as all but the last are"],
  [{ attributes: { layout: "[]" } }, "is a list of 0, but must have 1 list, one for each tensor"],
  [{ attributes: { layout: "[1]" } }, "is 1, but must be a list of integers"],
  [{ attributes: { layout: '[["x"]]' } }, 'is ["x"], but must be a list of integers'],
]);

describeOp("send", { in: ["f32", "token"], out: ["token"], attributes: channel(1) }, [
  [{ attributes: channel(2, true) }, VALID],
  [{ attributes: channel(2) }, "is of type 2, but must be of type 1 (device to device)"],
  [{ attributes: channel(3, true) }, "is of type 3, but must be of type 2 (device to host)"],
]);

describeOp("recv", { in: ["token"], out: ["f32", "token"], attributes: channel(3, true) }, [
  [{ attributes: channel(2, true) }, "is of type 2, but must be of type 3 (host to device)"],
  [{ out: ["f32"] }, "must be a token, as it is the last"],
]);
