/** Every browser test, in one process, so that they share a browser. See run.sh. */
import "./shaders.js";
import "./package.js";
import "./input.js";
import "./lifetime.js";
import "./page.js";
import "./files.js";
import "./report.js";
import "./shipping.js";
import "./scenes.js";
