/* A drawing gives each cell two characters, and with a route two lines, to make room for arrows:
 *
 *   S>H=o=o>o
 *       ^ | v
 *   * * o<o<o */
#include "report/explain.h"

const char *describe_no(const Route *route) {
    if (!route->home_faces) return "H is cut off: magnets block every way from S.";
    TextBuilder text = {0};
    const char *separator = "The die can reach H, but only with ";
    for (uint64_t rest = route->home_faces; rest;) {
        text_add(&text, "%s%u", separator, (unsigned)lowest_bit(rest));
        rest = without_lowest_bit(rest);
        separator = without_lowest_bit(rest) ? ", " : " or ";
    }
    text_add(&text, " at the bottom.");
    return text_keep(&text, LASTING);
}

/* Returns a byte for each cell, with a bit for each roll that leaves it. */
static uint8_t *exits_of_cells(const Forest *forest, const Buffer *rolls) {
    uint8_t *const exits = allocate(forest_cells(forest), 1);
    Cell cell = forest->start;
    for (size_t i = 0; i < rolls->size; i++) {
        const Roll roll = ((const uint8_t *)rolls->data)[i];
        exits[forest_index(forest, cell)] |= (uint8_t)bit(roll);
        cell = cell_after(cell, roll);
    }
    return exits;
}

/* The arrow between a cell and the one that `roll` leads to. */
static char arrow_from(const Forest *forest, const uint8_t *exits, Cell cell, Roll roll) {
    const bool is_rolled_there = exits[forest_index(forest, cell)] & bit(roll);
    const bool is_rolled_back =
        exits[forest_index(forest, cell_after(cell, roll))] & bit(opposite(roll));
    return (roll == RIGHT ? " ><=" : " v^|")[is_rolled_there + 2 * is_rolled_back];
}

static void print_trimmed(FILE *out, const char *line, size_t length) {
    while (length > 0 && line[length - 1] == ' ') length--;
    print(out, "%.*s\n", (int)length, line);
}

/* Draws an `o` on each cell whose mark is not 0. For arrows, the marks come from exits_of_cells. */
static void draw_grid(FILE *out, const Forest *forest, const uint8_t *marks, bool has_arrows) {
    char cells[2 * MOST_DRAWN_SIDE];
    char below[2 * MOST_DRAWN_SIDE];
    for (uint32_t row = 0; row < forest->side; row++) {
        const bool has_below = has_arrows && row + 1 < forest->side;
        size_t length = 0;
        for (uint32_t column = 0; column < forest->side; column++, length += 2) {
            const Cell cell = cell_at(row, column);
            cells[length] = forest_symbol(forest, cell);
            if (cells[length] == '.' && marks[forest_index(forest, cell)]) cells[length] = 'o';
            cells[length + 1] = below[length + 1] = ' ';
            if (has_arrows && column + 1 < forest->side) {
                cells[length + 1] = arrow_from(forest, marks, cell, RIGHT);
            }
            if (has_below) below[length] = arrow_from(forest, marks, cell, DOWN);
        }
        print_trimmed(out, cells, length);
        if (has_below) print_trimmed(out, below, length);
    }
}

void print_rolls(FILE *out, const Route *route) {
    const uint8_t *const rolls = route->rolls.data;
    for (size_t i = 0; i < route->rolls.size; i++) (void)putc_unlocked(ROLL_LETTERS[rolls[i]], out);
}

static void draw_route(FILE *out, const Forest *forest, const Buffer *route) {
    const uint8_t *const rolls = route->data;
    uint8_t *const exits = exits_of_cells(forest, route);
    draw_grid(out, forest, exits, true);
    free(exits);
    print(out, "\no on the route   > < ^ v a roll   = | rolled both ways   * magnet\n");
    print(out, "The bottom face after each roll: ");
    Faces faces = faces_at_start();
    for (size_t i = 0; i < route->size; i++) {
        faces = faces_rolled(faces, rolls[i]);
        (void)putc('0' + faces.at[BOTTOM], out);
    }
    print(out, "\n");
}

void print_route(FILE *out, const Forest *forest, const Route *route) {
    if (route->is_yes) {
        print(out, "%sYes%s\nrolls: ", tone(out, TONE_GOOD), tone(out, TONE_NONE));
        print_rolls(out, route);
    } else {
        print(out, "%sNo%s\n%s", tone(out, TONE_BAD), tone(out, TONE_NONE), describe_no(route));
    }
    print(out, "\n");
    if (forest->side > MOST_DRAWN_SIDE) return;
    print(out, "\n");
    if (route->is_yes) {
        draw_route(out, forest, &route->rolls);
    } else {
        draw_grid(out, forest, route->reachable, false);
        print(out, "\no the die can get here   . it cannot   * magnet\n");
    }
}

void print_explain_command(FILE *out, const char *path, uint64_t number) {
    print(out, "    dacey explain ");
    print_shell_word(out, path);
    print(out, " --case %" PRIu64 "\n", number);
}
