/** Each letter of one kind can separate two full runs of the other. */
public class BeautifulString {
    public int maximumLength(int countA, int countB, int maxA, int maxB) {
        long a = maxA == 0 ? 0 : countA;
        long b = maxB == 0 ? 0 : countB;
        return (int) (Math.min(a, (b + 1) * maxA) + Math.min(b, (a + 1) * maxB));
    }
}
