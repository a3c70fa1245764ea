import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "build-*/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", 100],
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 70],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["bindings/wasm/**"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["bench/**", "tests/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
