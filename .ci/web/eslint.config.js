import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["*.test.js", "komagumi.js"], languageOptions: { globals: globals.node } },
  {
    files: ["page.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      // A record's text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({ property })),
      ],
    },
  },
];
