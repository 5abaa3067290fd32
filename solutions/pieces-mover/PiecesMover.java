import java.util.BitSet;

/** Breadth-first search over positions, each a bit mask, row by row. */
public class PiecesMover {
    private static final int SIDE = 5, MAX_POSITIONS = 53130;
    private static final int BOARD = (1 << SIDE * SIDE) - 1;
    private static final int LEFT_COLUMN = 0x108421, RIGHT_COLUMN = LEFT_COLUMN << SIDE - 1;

    private static int neighbours(int cells) {
        int sideways = (cells & ~RIGHT_COLUMN) << 1 | (cells & ~LEFT_COLUMN) >>> 1;
        return (sideways | cells << SIDE | cells >>> SIDE) & BOARD;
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
                if (board[row].charAt(col) == '*') start |= 1 << row * SIDE + col;

        BitSet seen = new BitSet(BOARD + 1);
        int[] queue = new int[MAX_POSITIONS], moves = new int[MAX_POSITIONS];
        seen.set(start);
        queue[0] = start;
        int head = 0;
        for (int tail = 1; !isConnected(queue[head]); head++) {
            int tokens = queue[head];
            for (int rest = tokens; rest != 0; rest &= rest - 1) {
                int token = rest & -rest;
                for (int free = neighbours(token) & ~tokens; free != 0; free &= free - 1) {
                    int next = tokens ^ token | free & -free;
                    if (seen.get(next)) continue;
                    seen.set(next);
                    queue[tail] = next;
                    moves[tail++] = moves[head] + 1;
                }
            }
        }
        return moves[head];
    }
}
