import { describe } from "vitest";
import { infers, warns } from "../cases";

const PLAIN = 'fused_activation_function = "NONE"';
const STRIDES = `${PLAIN}, padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32`;
const STEPS = `${STRIDES}, dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32`;
const dense = (keeps: boolean) => `{${PLAIN}, weights_format = "DEFAULT", keep_num_dims = ${keeps}}`;

describe("the tfl ops that compute", () => {
  infers([
    [`tfl.add(2x1xf32; 3xf32) -> 2x3xf32 {${PLAIN}}`, 6],
    ["tfl.select(2xi1; 2x3xf32; 2x3xf32) -> 2x3xf32"],
    ["tfl.mean(2x3x4xf32; 2xi32 = [1, 1]) -> 2x1x4xf32 {keep_dims = true}", 24],
    [`tfl.fully_connected(2x2x3xf32; 5x3xf32; none) -> 4x5xf32 ${dense(false)}`, 120],
    [`tfl.fully_connected(?x2x3xf32; 5x3xf32; 5xf32) -> ?x2x5xf32 ${dense(true)}`],
    [`tfl.conv_2d(1x7x7x2xf32; 4x3x3x2xf32; 4xf32) -> 1x3x3x4xf32 {${STEPS}}`, 1296],
    [
      `tfl.depthwise_conv_2d(1x7x7x2xf32; 1x3x3x4xf32; 4xf32) -> 1x3x3x4xf32 {${STEPS}, depth_multiplier = 2 : i32}`,
      648,
    ],
    [`tfl.transpose_conv(4xi32 = [1, 7, 5, 2]; 2x3x3x4xf32; 1x3x3x4xf32; none) -> 1x7x5x2xf32 {${STRIDES}}`, 1296],
    [`tfl.max_pool_2d(1x7x7x2xf32) -> 1x3x6x2xf32 {${STRIDES}, filter_height = 3 : i32, filter_width = 2 : i32}`, 216],
    ["tfl.non_max_suppression_v4(9x4xf32; 9xf32; i32 = 3; f32; f32) -> 3xi32; i32"],
    [`tfl.svdf(2x3xf32; 8x3xf32; 8x5xf32; none; 2x40xf32) -> 2x4xf32 {${PLAIN}, rank = 2 : i32}`, 256],
  ]);
  warns([
    [`tfl.fully_connected(2x2x3xf32; 5x3xf32; none) -> 2x2x5xf32 ${dense(false)}`, "the ranks 3 and 2 don't agree"],
    [`tfl.conv_2d(1x7x7x2xf32; 4x3x3x2xf32; 5xf32) -> *xf32 {${STEPS}}`, "4 and 5 don't agree"],
    [`tfl.conv_2d(1x7x7x3xf32; 4x3x3x2xf32; 4xf32) -> *xf32 {${STEPS}}`, "a multiple of 2 channels"],
  ]);
});
