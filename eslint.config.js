import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { "eqeqeq": "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" },
  },
  { files: ["e2e/**"], languageOptions: { globals: globals.node } },
];
