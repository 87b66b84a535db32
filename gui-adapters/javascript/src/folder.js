// Without a bundler, the engine's files lie beside this folder. A bundler is given other entry
// points, and `package.json` replaces this file for one that is pointed straight at `src/`.

import { useFolder } from "./assets.js";

useFolder(() => new URL("../engine/", import.meta.url));
