// The thread that tesseract.js starts. It is bundled, so that only one build of its engine is shipped.
import "tesseract.js/src/worker-script/node/index.js";
