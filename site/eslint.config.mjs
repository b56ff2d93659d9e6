import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, ...globals.serviceworker } },
    // The scripts are joined into one, so only the type checker knows which names exist.
    rules: { "no-undef": "off" },
  },
];
