// What a clarification is about. A topic's key is one of its fields and that field's value.

export const topicOf = ({ problem_id: id, category }) =>
  (id ? `problem_id=${id}` : `category=${category || "general"}`);

export const topicField = (key) => Object.fromEntries([key.split("=")]);

// As [key, title] pairs.
export const topicsOf = ({ problems }) => [
  ["category=general", "General"],
  ...problems.map(({ id, label, name, slug }) => [`problem_id=${id}`, `${label}. ${name || slug}`]),
  ["category=sysops", "Computers"],
  ["category=operations", "The venue"],
];

export const topicTitle = (contest, message) => new Map(topicsOf(contest)).get(topicOf(message)) || message.problem_id;
