import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "bot/web/static";
const UNLINTED = "aim clock door equation flourish forms gestures lattice live menus notes offers outbox row site sketch table tiles";

export default [
  { ignores: UNLINTED.split(" ").map((name) => `${SCRIPTS}/${name}.js`) },
  js.configs.recommended,
  // What Safari 16 can parse.
  { languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: [`${SCRIPTS}/guard.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
