import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Walks the zigzag cell by cell. Ten million steps are few for a compiled language. */
public class Zigzag {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int place = Integer.parseInt(input.readLine().trim());
        int row = 1, col = 1;
        for (int step = 1; step < place; step++) {
            boolean upwards = (row + col) % 2 == 0;
            if (upwards) {
                row = Math.max(row - 1, 1);
                col++;
            } else {
                col = Math.max(col - 1, 1);
                row++;
            }
        }
        System.out.println(new StringBuilder().append(row).append('/').append(col));
    }
}
