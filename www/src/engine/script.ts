// The script that brings the engine to the page on one thread. A browser reads it while it reads the page's own.

import bytes from "../../../pkg/carom_bg.wasm?bytes";

Object.assign(globalThis, { caromEngine: { bytes, script: caromBundle } });
