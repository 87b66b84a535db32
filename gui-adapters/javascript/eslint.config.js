import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["engine", "bundled"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
];
