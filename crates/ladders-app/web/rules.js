// The controls of the rules. They are made from the engine's table, so the page names no rule.

import { fill, html, part } from "./dom.js";
import { edit } from "./setup.js";
import { follow, state } from "./state.js";

/** @import { RuleValue } from "./setup.js" */

/**
 * @typedef {object} Rule
 * @property {string} key
 * @property {string} label
 * @property {RuleValue} default
 * @property {"menu" | "die" | "text" | "number" | "numbers"} control
 * @property {string} placeholder
 * @property {{word: string, value: RuleValue, meaning: string}[]} options
 * @property {boolean} is_of_quiz
 * @property {string | null} word_that_plays_labels With this in its value, labels affect the game.
 */

const INPUTS = {
  die: { type: "text", list: "dice", autocomplete: "off", autocapitalize: "off" },
  text: { type: "text", autocomplete: "off" },
  number: { type: "number", min: 0, max: 1e9 },
  numbers: { type: "text", pattern: "[ ,]*(\\d{1,9}([ ,]+|$))*", title: "Like 6, or 1, 6" },
};

/**
 * @param {Rule} rule
 * @param {string} text What its control holds.
 * @returns {RuleValue}
 */
function readValue(rule, text) {
  if (rule.control === "die") return text;
  if (rule.control === "text") return text.trim() || rule.default;
  if (rule.control === "menu") return rule.options.find(({ word }) => word === text)?.value ?? null;
  if (rule.control === "number") return text === "" ? rule.default : Number(text);
  const numbers = [...new Set(text.match(/\d+/g)?.map(Number))].sort((a, b) => a - b);
  return numbers.length > 1 ? numbers : (numbers[0] ?? null);
}

/**
 * @param {Rule} rule
 * @param {string} id
 */
function control(rule, id) {
  const { key, options, placeholder } = rule;
  const choices = options.map(({ word, meaning }) => html("option", { value: word }, meaning));
  const field =
    rule.control === "menu"
      ? html("select", { id }, ...choices)
      : html("input", { id, placeholder, ...INPUTS[rule.control] });
  const show = () => {
    const value = state.setup.board.rules[key] ?? rule.default;
    fill(field, options.find((option) => `${option.value}` === `${value}`)?.word ?? value);
  };
  follow(["setup"], show);
  // What is of the wrong kind is refused at the field. Other faults are the engine's to find.
  field.addEventListener("change", () => {
    if (!field.reportValidity()) return;
    edit(({ board }) => Object.assign(board.rules, { [key]: readValue(rule, field.value) }));
    show();
  });
  return html("label", {}, `${rule.label} `, field);
}

export function startRules() {
  part("rules").prepend(...state.rules.map((rule) => control(rule, rule.key)));
  part("house-rules").append(...state.rules.map((rule) => control(rule, `house-${rule.key}`)));
  const ofQuiz = state.rules.filter(({ is_of_quiz }) => is_of_quiz);
  part("quiz-rules").append(...ofQuiz.map((rule) => control(rule, `wish-${rule.key}`)));
}
