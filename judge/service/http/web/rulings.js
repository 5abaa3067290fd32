// The jury's rulings on one submission of a contest.
import { call } from "./api.js";
import { ask, input, reasonField, rowButton } from "./controls.js";
import { field, path, select } from "./dom.js";
import { VERDICTS } from "./format.js";
import { contestRoute, mayJudge } from "./jury.js";

function rule(page, contest, { id, entry, user, problem, ignored, overridden }) {
  const verdicts = Object.entries(VERDICTS).filter(([verdict]) => verdict !== "JE");
  const ruling = select("ruling", [
    ["", "Choose one"],
    ["ignored", ignored ? "Count it again" : "Ignore it"],
    ...(overridden ? [["lift", "Lift the override, and judge it again"]] : []),
    ...verdicts.map(([verdict, title]) => [verdict, `Override: ${title}`]),
  ]);
  const score = field("Score", input("score", "", { type: "number", min: 0, step: "any", placeholder: "All or none" }));
  score.hidden = ruling.required = true;
  ruling.addEventListener("change", () => {
    score.hidden = contest.scoreboard_type !== "score" || !VERDICTS[ruling.value];
  });
  function body() {
    if (ruling.value === "ignored") return { ignored: !ignored };
    if (ruling.value === "lift") return { verdict: null };
    const isScored = !score.hidden && score.control.value;
    return { verdict: ruling.value, score: isScored ? score.control.valueAsNumber : undefined };
  }
  ask(page, {
    title: `Rule on submission ${id}?`,
    text: `${user} sent it to ${problem}. The scoreboard of ${contest.name} changes at once.`,
    fields: [field("Ruling", ruling), score, reasonField()],
    confirm: "Apply",
    danger: true,
  }, ({ reason }) =>
    call("POST", contestRoute(contest, path`/submissions/${entry}/rulings`), { ...body(), reason: reason.value }));
}

// Nothing, unless the user is a judge of the submission's contest. It needs admin.css.
export function rulingButton(page, submission) {
  const contest = page.contests.find(({ id }) => id === submission.contest);
  return mayJudge(contest) && !contest.state.finalized &&
    rowButton("Rule", `submission ${submission.id}`, () => rule(page, contest, submission));
}
