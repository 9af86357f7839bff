// C's grammar. It is a quarter of the page's code, so it is set up after the first step is shown.
import { cppLanguage } from "@codemirror/lang-cpp";
import { syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

export const highlighting = [cppLanguage, syntaxHighlighting(classHighlighter)];
