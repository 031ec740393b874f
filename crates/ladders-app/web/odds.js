// Asks for what follows each edit: the picture, the faults and the figures.

import { Line } from "./api.js";
import { onClick } from "./dom.js";
import { gameKey } from "./setup.js";
import { follow, state, update } from "./state.js";

/** @import { Answer } from "./api.js" */
/** @import { Setup } from "./setup.js" */
/** @import { State } from "./state.js" */

/**
 * Lengths are in turns, and describe the games that finish.
 * @typedef {object} Figures
 * @property {number | null} games How many they rest on, unless they are exact.
 * @property {number | null} mean
 * @property {string} method
 * @property {({time: string, turns: string} | null)[]} lengths A typical game, a long one, and the mean.
 * @property {string[]} wins
 * @property {number | null} nearly_all The length at which a chart may end.
 * @property {number} bar_width
 * @property {number[]} bars Each one's share of all games.
 */

/**
 * @typedef {object} Odds
 * @property {Figures | null} figures A board with errors has none.
 * @property {Figures} [before] Those of the game as it was before it last changed.
 * @property {string | null} change From those to these, in words.
 * @property {string} instructions How to play.
 * @property {string} key Of the game that they are for.
 */

/** @type {Line<Odds>} */
const oddsLine = new Line("odds");
/** @type {Line<{svg: string}>} */
const pictureLine = new Line("picture");
/** The latest game that had figures, and the one before it. @type {{key: string, figures: Figures}[]} */
let games = [];
let isBare = false;
/** The answers for an edit that may be about to come. @type {{asked: string, odds: Answer<Odds>, picture: Answer<{svg: string}>} | undefined} */
let foreseen;

const wantsBare = () => ["play", "explain"].includes(state.view);
const onSlow = () => update({ progress: "slow" });
/** @param {Setup} setup */
const gameBefore = (setup) => games.find(({ key }) => key !== gameKey(setup));

/** @param {Setup} setup */
function requestsFor(setup) {
  const before = gameBefore(setup)?.figures;
  const earlier = before && { mean: before.mean, games: before.games };
  const heat = isBare ? null : state.heat || null;
  return { odds: { setup, earlier }, picture: { setup, heat, bare: isBare } };
}

/**
 * Asks beforehand, so that the edit can be painted in the frame in which it is made.
 * @param {Setup} setup
 */
export async function foresee(setup) {
  // This would break off the requests for the edit before.
  if (state.progress !== "fresh") return;
  const requests = requestsFor(setup);
  const [odds, picture] = await Promise.all([
    oddsLine.ask(requests.odds),
    pictureLine.ask(requests.picture),
  ]);
  if (odds?.ok && picture?.ok) foreseen = { asked: JSON.stringify(requests), odds, picture };
}

/** The odds and the picture are asked for apart, so that neither waits for the other. */
async function refresh() {
  isBare = wantsBare();
  const requests = requestsFor(state.setup);
  if (foreseen?.asked === JSON.stringify(requests)) {
    const { odds, picture } = foreseen;
    for (const line of [oddsLine, pictureLine]) line.hangUp();
    return update({ ...withOdds(odds), ...withPicture(picture), ...withFaults(odds, picture) });
  }
  const askedOdds = oddsLine.ask(requests.odds, onSlow);
  const askedPicture = pictureLine.ask(requests.picture, onSlow);
  if (state.progress !== "slow") update({ progress: "asked" });
  askedOdds.then((answer) => answer && update(withOdds(answer)));
  askedPicture.then((answer) => answer && update(withPicture(answer)));
  const [odds, picture] = await Promise.all([askedOdds, askedPicture]);
  if (odds && picture) update(withFaults(odds, picture));
}

/** @param {Answer<{svg: string}>} answer */
const withPicture = (answer) => (answer.ok ? { picture: answer.svg } : {});

/** @param {Answer<Odds>} answer */
function withOdds(answer) {
  const key = gameKey();
  const before = gameBefore(state.setup);
  if (answer.ok && answer.figures) {
    const latest = { key, figures: answer.figures };
    games = before ? [latest, before] : [latest];
  }
  return { odds: answer.ok ? { ...answer, key, before: before?.figures } : null };
}

/**
 * @param {Answer<{}>} odds
 * @param {Answer<{}>} picture
 * @returns {Partial<State>}
 */
function withFaults(odds, picture) {
  // What stops the odds is also what stops the picture's footer, and is told once.
  const isTold = odds.faults.some(({ is_error }) => is_error);
  const others = picture.faults.filter(({ is_error }) => !(is_error && isTold));
  const progress = odds.ok && picture.ok ? "fresh" : "failed";
  return { faults: [...odds.faults, ...others], progress };
}

export function startOdds() {
  follow(["setup", "heat"], refresh);
  follow(["view"], () => isBare !== wantsBare() && refresh());
  onClick("try-again", refresh);
}
