import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** Breadth-first search over positions, each a bit mask with a spare bit after every row. */
public class PiecesMover {
    private static final int SIDE = 5, STRIDE = SIDE + 1;
    private static final int BOARD = 0b011111_011111_011111_011111_011111;

    private static int neighbours(int cells) {
        return (cells << 1 | cells >>> 1 | cells << STRIDE | cells >>> STRIDE) & BOARD;
    }

    private static boolean isConnected(int tokens) {
        int group = Integer.lowestOneBit(tokens);
        for (int round = 1; round < Integer.bitCount(tokens); round++)
            group |= neighbours(group) & tokens;
        return group == tokens;
    }

    public int getMinimumMoves(String[] board) {
        int start = 0;
        for (int row = 0; row < SIDE; row++)
            for (int col = 0; col < SIDE; col++)
                if (board[row].charAt(col) == '*') start |= 1 << row * STRIDE + col;

        Map<Integer, Integer> moves = new HashMap<>(Map.of(start, 0));
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        int tokens = start;
        for (; !isConnected(tokens); tokens = queue.remove()) {
            int after = moves.get(tokens) + 1;
            for (int rest = tokens; rest != 0; rest &= rest - 1) {
                int token = Integer.lowestOneBit(rest);
                for (int free = neighbours(token) & ~tokens; free != 0; free &= free - 1) {
                    int next = tokens ^ token | Integer.lowestOneBit(free);
                    if (moves.putIfAbsent(next, after) == null) queue.add(next);
                }
            }
        }
        return moves.get(tokens);
    }
}
