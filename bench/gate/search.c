/* A plain solution for gate-accuracy.py, which sets the three constants below to make variants. It
 * searches each forest SEARCHES times. Sides may be up to 20. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    SEARCHES = 100,
    TABLE_BITS = 12, /* the searches mark their states all over a table of this size */
    STALL_MS = 0,    /* that one random run in 30 sleeps */
};

enum { TOP, BOTTOM, NORTH, SOUTH, EAST, WEST, PLACES };
enum { WIDTH = 22, STATES = WIDTH * WIDTH * PLACES };

static const int STEPS[] = {-WIDTH, WIDTH, 1, -1};

/* Where each of those steps takes the 5, from each place. */
static const int ROLLS[][PLACES] = {{NORTH, SOUTH, BOTTOM, TOP, EAST, WEST},
                                    {SOUTH, NORTH, TOP, BOTTOM, EAST, WEST},
                                    {EAST, WEST, NORTH, SOUTH, BOTTOM, TOP},
                                    {WEST, EAST, NORTH, SOUTH, TOP, BOTTOM}};

static uint32_t marks[1 << TABLE_BITS];
static uint32_t search_number;

/* Returns whether the state is new to this search. */
static int mark(int state) {
    uint32_t *const slot =
        &marks[((uint32_t)state + search_number * STATES) * 2654435761U % (1U << TABLE_BITS)];
    if (*slot == search_number) return 0;
    *slot = search_number;
    return 1;
}

static int search(const char *cells, int start) {
    int queue[STATES] = {start * PLACES + WEST};
    int is_reached = 0;
    search_number++;
    (void)mark(queue[0]);
    for (int next = 0, end = 1; next < end; next++) {
        const int cell = queue[next] / PLACES;
        const int place = queue[next] % PLACES;
        is_reached |= cells[cell] == 'H' && place == BOTTOM;
        for (int way = 0; way < 4; way++) {
            const int to = cell + STEPS[way];
            const int state = to * PLACES + ROLLS[way][place];
            if (cells[to] && cells[to] != '*' && mark(state)) queue[end++] = state;
        }
    }
    return is_reached;
}

static long read_number(void) {
    char word[20];
    return scanf("%19s", word) == 1 ? strtol(word, NULL, 10) : 0;
}

int main(void) {
    for (long cases = read_number(); cases > 0; cases--) {
        const long side = read_number();
        char cells[WIDTH * WIDTH] = {0};
        int start = 0;
        for (int row = 1; row <= side; row++) {
            if (scanf("%20s", &cells[row * WIDTH + 1]) != 1) return 1;
        }
        while (cells[start] != 'S') start++;
        int is_reached = 0;
        for (int i = 0; i < SEARCHES; i++) is_reached |= search(cells, start);
        (void)puts(is_reached ? "Yes" : "No");
    }
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    if (STALL_MS > 0 && now.tv_nsec / 1000 % 30 == 0) (void)usleep(STALL_MS * 1000);
    return 0;
}
