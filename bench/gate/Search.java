import java.util.Scanner;

/** The same as search.c, for gate-accuracy.py. */
public class Search {
    static final int SEARCHES = 100;
    static final int TOP = 0, BOTTOM = 1, NORTH = 2, SOUTH = 3, EAST = 4, WEST = 5, PLACES = 6;
    static final int WIDTH = 22, STATES = WIDTH * WIDTH * PLACES;
    static final int[] STEPS = {-WIDTH, WIDTH, 1, -1};
    static final int[][] ROLLS = {{NORTH, SOUTH, BOTTOM, TOP, EAST, WEST},
                                  {SOUTH, NORTH, TOP, BOTTOM, EAST, WEST},
                                  {EAST, WEST, NORTH, SOUTH, BOTTOM, TOP},
                                  {WEST, EAST, NORTH, SOUTH, TOP, BOTTOM}};

    static boolean search(char[] cells, int start, int home) {
        boolean[] seen = new boolean[STATES];
        int[] queue = new int[STATES];
        queue[0] = start * PLACES + WEST;
        seen[queue[0]] = true;
        for (int next = 0, end = 1; next < end; next++) {
            for (int way = 0; way < STEPS.length; way++) {
                int to = queue[next] / PLACES + STEPS[way];
                int state = to * PLACES + ROLLS[way][queue[next] % PLACES];
                if (cells[to] == 0 || cells[to] == '*' || seen[state]) continue;
                seen[state] = true;
                queue[end++] = state;
            }
        }
        return seen[home * PLACES + BOTTOM];
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        for (int cases = input.nextInt(); cases > 0; cases--) {
            char[] cells = new char[WIDTH * WIDTH];
            int side = input.nextInt();
            for (int row = 1; row <= side; row++) input.next().getChars(0, side, cells, row * WIDTH + 1);
            String text = new String(cells);
            int start = text.indexOf('S'), home = text.indexOf('H');
            boolean isReached = false;
            for (int i = 0; i < SEARCHES; i++) isReached |= search(cells, start, home);
            System.out.println(isReached ? "Yes" : "No");
        }
    }
}
