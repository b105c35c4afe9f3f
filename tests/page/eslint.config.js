// Paths are from the top of the repository, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDeclaration > :not(ImportSpecifier, Literal)",
          message: "The modules are joined by dropping their imports, so import by name.",
        },
      ],
    },
  },
];
