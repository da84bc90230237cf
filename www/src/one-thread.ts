// The page on one thread. The same bundle is all that a saved web page has, and the script that an embedded scene needs.

import { mount, ready, World } from "../../lib";
import { start } from "./main";

if (isLibrary) Object.assign(globalThis, { Carom: { mount, ready, World } });
else start(1);
