export { calleeType } from "../facts/callees";
