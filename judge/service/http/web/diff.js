// Lines up two lists of lines by their longest common subsequence.

// Time and memory grow with the product of the lengths, so a list may be no longer than this.
export const MAX_LINES = 4000;

// The pairs of indices at which the lists agree, in order.
function commonLines(left, right) {
  const width = right.length + 1;
  const longest = new Uint16Array((left.length + 1) * width);
  for (let i = left.length - 1; i >= 0; i -= 1) {
    for (let j = right.length - 1; j >= 0; j -= 1) {
      const at = i * width + j;
      longest[at] = left[i] === right[j] ? longest[at + width + 1] + 1 : Math.max(longest[at + width], longest[at + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    if (left[i] === right[j]) pairs.push([i++, j++]);
    else if (longest[(i + 1) * width + j] >= longest[i * width + j + 1]) i += 1;
    else j += 1;
  }
  return pairs;
}

// Splits a line into [start, middle, end], of which the start and the end are also in `other`.
export function differingPart(line, other) {
  const [own, others] = [line, other].map((text) => text.match(/[\p{L}\p{N}_]+|[^]/gu) || []);
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start += 1;
  while (start + end < most && own.at(-1 - end) === others.at(-1 - end)) end += 1;
  const stop = own.length - end;
  return [own.slice(0, start), own.slice(start, stop), own.slice(stop)].map((words) => words.join(""));
}

// Gives rows of {left, right, same}: an index into each list, or null where it has no line.
export function alignLines(left, right) {
  const rows = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...commonLines(left, right), [left.length, right.length]]) {
    while (i < nextI || j < nextJ) {
      rows.push({ left: i < nextI ? i++ : null, right: j < nextJ ? j++ : null, same: false });
    }
    if (i < left.length) rows.push({ left: i++, right: j++, same: true });
  }
  return rows;
}
