// Why a link or a file gives no lock, in a player's words.

/** The first that matches is used. @type {[RegExp, string][]} */
const WORDINGS = [
  [
    /^(?:options\.)?lock: line \d+, column \d+: (?:there is no picture|found .* in words that are not above).*/s,
    "This is not a picture of a lock.",
  ],
  [/^(?:options\.)?lock: line (\d+), column (\d+): (.*)/s, "This lock has a fault: $3. Look at row $1 of its text, at character $2."],
  [/^(?:options\.)?lock: found .*/s, "This is not a picture of a lock, or it is too long to be one."],
  [/^options\.name: .*/s, "This link names a lock that is not on the shelf."],
  [/^options\.difficulty: .*/s, "This link asks for a difficulty that is not easy, medium or hard."],
  [/^options\.with: it is for .*/s, "This link adds extra rules to a lock that has its own."],
  [/^options\.with\b.*/s, "This link asks for extra rules that are not rolling balls, tracks or gaps."],
  [/^options: found both .*/s, "This link gives two locks at once."],
];

/** @param {string} message */
export function reword(message) {
  const wording = WORDINGS.find(([pattern]) => pattern.test(message));
  return wording ? message.replace(...wording) : message;
}
