// The rules by which a contest ranks: whether scores and times count, and how to say so.

export const RULES = {
  icpc: {
    title: "ICPC",
    timed: true,
    text: (penalty) => "Most problems solved wins, and then the least penalty. A solved problem adds its minute " +
      `to the penalty, and ${penalty === null ? 20 : penalty} for each wrong try before it.`,
  },
  ioi: { title: "IOI", scored: true, text: () => "Each subtask counts with its best score in any submission." },
  "ioi-2013": { title: "IOI 2013", scored: true, text: () => "Each problem counts with its best submission." },
  classic: {
    title: "Classic",
    scored: true,
    timed: true,
    text: () => "The best submission to each problem counts. It adds its minute to the penalty, and 20 for each " +
      "earlier try. The lower penalty wins a tie.",
  },
};
