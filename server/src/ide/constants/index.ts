export { describeConstant } from "./describe";
export { bytesOfConstant, bytesOfType, bytesText } from "./size";
