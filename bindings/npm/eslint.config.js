import js from "@eslint/js";

// TypeScript finds undefined names, and knows the globals of both Node and the browser.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
