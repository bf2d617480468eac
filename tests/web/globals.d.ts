/** What the tests' pages and workers have, for the code that runs in them. */
import type * as Package from "../../web/package/types.js";

declare global {
  var Tarn: typeof Package.Tarn;
  var tarn: Package.Tarn;
  var spy: typeof import("./spy.js").spy;
}
