// Breadth-first search over the at most 53,130 positions. A position is a bit mask, row by row.
use std::io::Read;

const BOARD: u32 = (1 << 25) - 1;
const LEFT_COLUMN: u32 = 0x108421;
const RIGHT_COLUMN: u32 = LEFT_COLUMN << 4;

fn neighbours(cells: u32) -> u32 {
    ((cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1 | cells << 5 | cells >> 5) & BOARD
}

fn is_connected(tokens: u32) -> bool {
    let first = 1 << tokens.trailing_zeros();
    (0..4).fold(first, |reached, _| reached | neighbours(reached) & tokens) == tokens
}

fn single_cells(cells: u32) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let marks = text.chars().filter(|mark| !mark.is_whitespace());
    let start = marks.fold(0, |tokens, mark| tokens << 1 | (mark == '*') as u32);

    let mut seen = std::collections::HashSet::from([start]);
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((tokens, moves)) = queue.pop_front() {
        if is_connected(tokens) {
            return println!("{moves}");
        }
        for from in single_cells(tokens) {
            for to in single_cells(neighbours(from) & !tokens) {
                if seen.insert(tokens ^ from ^ to) {
                    queue.push_back((tokens ^ from ^ to, moves + 1));
                }
            }
        }
    }
}
