import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The tests have functions that run in the page.
  { files: ["*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // A record's text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({ property })),
      ],
    },
  },
];
