/** What a comparison says. It stands apart so that a page can import it and nothing else. */
export { percent, type Report, type Row } from "../numerics/report";
