import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const TEXT = "Text must stay text: use textContent or append.";

export default [
  { ignores: ["**/.*/", "build/", "dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({
    ...config,
    files: ["web/src/**/*.{ts,tsx}"],
    languageOptions: { parser: typescript.parser, parserOptions: { projectService: true } },
  })),
  { files: ["web/*.mjs", "sdk/tests/*.mjs", "benchmarks/sdk/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["klondike_solver/page/*.js", "sdk/js/*.js", "sdk/tests/page/*.js", "web/src/**/*.{ts,tsx}"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: TEXT,
        })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: TEXT },
      ],
    },
  },
];
