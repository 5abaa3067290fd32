// Seen from its middle point, a walk is two short walks that share no other point. The 113 points
// within 7 steps of the middle fit one 128-bit set, and each half has at most 2,172 shapes.
const MOVES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, -1), (0, 1)];

/// Turned by 45 degrees, those points are every second cell of a 15 by 15 square.
fn bit(x: i32, y: i32) -> u128 {
    let (across, along) = (x + y + 7, x - y + 7);
    1 << ((across * 15 + along) / 2)
}

/// The points and the probability of every walk from the origin that avoids itself.
fn half_walks(steps: usize, chances: [f64; 4]) -> Vec<(u128, f64)> {
    let mut walks = vec![(0, 0, bit(0, 0), 1.0)];
    for _ in 0..steps {
        let mut longer = Vec::new();
        for (x, y, points, chance) in walks {
            for ((dx, dy), step_chance) in MOVES.into_iter().zip(chances) {
                let point = bit(x + dx, y + dy);
                if points & point == 0 {
                    longer.push((x + dx, y + dy, points | point, chance * step_chance));
                }
            }
        }
        walks = longer;
    }
    walks.into_iter().map(|(_, _, points, chance)| (points, chance)).collect()
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<usize> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let steps = numbers[0];
    let [east, west, south, north] = [1, 2, 3, 4].map(|index| numbers[index] as f64 / 100.0);

    let backwards = half_walks(steps / 2, [west, east, north, south]);
    let forwards = half_walks(steps - steps / 2, [east, west, south, north]);
    let mut total = 0.0;
    for (before, chance) in backwards {
        let fitting = forwards.iter().filter(|(after, _)| before & after == bit(0, 0));
        total += chance * fitting.map(|(_, chance)| chance).sum::<f64>();
    }
    println!("{total:e}");
}
