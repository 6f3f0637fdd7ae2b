// Ops on images, and Fourier transforms.
import { each, type Refinements } from "../../assemble";
import { inferLike, like } from "../../families/elementwise";
import { complexTransform, inverseRealTransform, realTransform } from "../../families/fourier";
import { BILINEAR_STEPS, inferResize, resized, suppressed, suppressionCost } from "../../families/images";
import { moves } from "../../families/moving";
import { perOperandElement, perResultElement } from "../../kit/costs";
import { isSet, needRank, needShape } from "../../kit/needs";
import { computes, type Infer } from "../../kit/rules";
import { either, fixed, UNKNOWN } from "../../kit/sizes";

const BICUBIC_STEPS = 4 * BILINEAR_STEPS;
/** For each channel, to go from one color space to another. */
const COLOR_STEPS = 4;

const likeOriginal: Infer = ([, original]) => needRank(original, 4) ?? like(original.atRank(4));

const inferColors: Infer = ([{ rank, sizes, element }]) => ({
  sizes: rank ? sizes!.with(-1, fixed(3)) : undefined,
  element,
});

const inferCrops: Infer = ([images, boxes, indices, size]) =>
  resized(images, size, either(boxes.size(0), indices.size(0)));

const suppression = computes(
  (operands, { length }, op) =>
    suppressed(operands, isSet(op, "pad_to_max_output_size") ? operands[2].entry() : UNKNOWN, length),
  suppressionCost,
);

const transforms = ["", "2D", "3D"].flatMap((suffix, index) => [
  [`FFT${suffix}`, complexTransform(index + 1)] as const,
  [`IFFT${suffix}`, complexTransform(index + 1)] as const,
  [`RFFT${suffix}`, realTransform(index + 1)] as const,
  [`IRFFT${suffix}`, inverseRealTransform(index + 1)] as const,
]);

export const SIGNALS: Refinements = {
  ...Object.fromEntries(transforms),
  ResizeNearestNeighbor: moves(inferResize),
  ResizeNearestNeighborGrad: computes(inferResize, perOperandElement()),
  ResizeArea: computes(inferResize, perOperandElement(2)),
  ResizeBilinear: computes(inferResize, perResultElement(BILINEAR_STEPS)),
  ResizeBilinearGrad: computes(likeOriginal, perOperandElement(BILINEAR_STEPS)),
  ...each(["ResizeBicubic", "ScaleAndTranslate"], computes(inferResize, perResultElement(BICUBIC_STEPS))),
  ...each(["ResizeBicubicGrad", "ScaleAndTranslateGrad"], computes(likeOriginal, perOperandElement(BICUBIC_STEPS))),
  CropAndResize: computes(inferCrops, perResultElement(BILINEAR_STEPS)),
  CropAndResizeGradImage: computes(
    ([, , , size]) => needShape(size, [4]) ?? { sizes: size.entries(4) },
    perOperandElement(BILINEAR_STEPS),
  ),
  CropAndResizeGradBoxes: computes(([, , boxes]) => like(boxes), perOperandElement(BILINEAR_STEPS)),
  ...each(
    ["ImageProjectiveTransformV2", "ImageProjectiveTransformV3"],
    computes(([images, , size]) => resized(images, size), perResultElement(BILINEAR_STEPS)),
  ),
  ...each(
    ["ExtractGlimpse", "ExtractGlimpseV2"],
    moves(([images, size, offsets]) => resized(images, size, either(images.size(0), offsets.size(0)))),
  ),
  ...each(["DrawBoundingBoxes", "DrawBoundingBoxesV2"], moves(inferLike)),
  ...each(["RGBToHSV", "HSVToRGB"], computes(inferColors, perResultElement(COLOR_STEPS))),
  ...each(["AdjustContrast", "AdjustContrastv2"], computes(inferLike, perResultElement(COLOR_STEPS))),
  ...each(["AdjustHue", "AdjustSaturation"], computes(inferLike, perResultElement(2 * COLOR_STEPS))),
  ...each(
    ["", "V2", "V3", "V4", "V5", "WithOverlaps"].map((version) => `NonMaxSuppression${version}`),
    suppression,
  ),
};
