/* Draws a forest as SVG, with its route or with the cells that the die can reach. */
#include "commands/explain/explain.h"

#include "report/chart.h"

enum { CELL = 56, MARGIN = 16, TOP_SPACE = 56, LEAST_WIDTH = 520, RADIUS = 9 };

typedef struct {
    double x, y;
} Point;

/* A shortest route is on a cell at most once for each place of the 5. */
typedef struct {
    uint8_t all, drawn;
} Visits;

static bool is_shaded(const Explanation *explanation, Cell cell, bool shades_magnets) {
    const Forest *const forest = &explanation->forest;
    if (cell.column >= forest->side) return false;
    return shades_magnets ? !forest_is_free(forest, cell)
                          : explanation->route.reachable[forest_index(forest, cell)] != 0;
}

/* A path for each row, with a rectangle for each run, keeps a large forest's file small. */
static void shade(FILE *out, const Explanation *explanation, bool shades_magnets) {
    const uint32_t side = explanation->forest.side;
    print(out, "<g transform=\"scale(%d)\" fill=\"%s\">\n", CELL,
          shades_magnets ? "#3e4c59" : "#cfe4fb");
    for (uint32_t row = 0; row < side; row++) {
        print(out, "<path d=\"M0 0");
        for (uint32_t column = 0, run = 0; column <= side; column++) {
            const bool goes_on = is_shaded(explanation, cell_at(row, column), shades_magnets);
            if (!goes_on && run > 0) print(out, "M%u %uh%uv1h-%uz", column - run, row, run, run);
            run = goes_on ? run + 1 : 0;
        }
        print(out, "\"/>\n");
    }
    print(out, "</g>\n");
}

static void draw_mark(FILE *out, Cell cell, const char *letter, const char *colour) {
    print(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
          cell.column * CELL, cell.row * CELL, CELL, CELL, colour);
    svg_text(out, cell.column * CELL + 3, cell.row * CELL + 13, "font-weight=\"bold\"", letter);
}

static void draw_forest(FILE *out, const Explanation *explanation) {
    const Forest *const forest = &explanation->forest;
    const uint32_t size = forest->side * CELL;
    shade(out, explanation, true);
    if (!explanation->route.is_yes) shade(out, explanation, false);
    draw_mark(out, forest->start, "S", "#b5e8c3");
    draw_mark(out, forest->home, "H", "#ffdf91");
    print(out, "<path stroke=\"#9aa5b1\" d=\"");
    for (uint32_t at = 0; at <= size; at += CELL) {
        print(out, "M0 %uh%uM%u 0v%u", at, size, at, size);
    }
    print(out, "\"/>\n");
}

/* The visits of one cell are spread over it, so that none hides another. */
static Point next_point(Cell cell, Visits *visits) {
    static const Point SPOTS[PLACES] = {{-11, 11}, {11, -11}, {13, 13}, {-11, -9}, {0, 0}, {0, 19}};
    const Point spot = visits->all > 1 ? SPOTS[visits->drawn++ % PLACES] : (Point){0, 0};
    return (Point){(cell.column + 0.5) * CELL + spot.x, (cell.row + 0.5) * CELL + spot.y};
}

static void draw_face(FILE *out, Point point, uint8_t face, bool is_last) {
    print(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\" stroke=\"#1565c0\"/>\n",
          point.x, point.y, RADIUS, is_last ? "#1565c0" : "#fff");
    svg_text(out, point.x, point.y + 4.5,
             is_last ? "text-anchor=\"middle\" fill=\"#fff\"" : "text-anchor=\"middle\"",
             (const char[]){(char)('0' + face), '\0'});
}

static void draw_roll(FILE *out, Point from, Point to) {
    print(out,
          "<path d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1f\" stroke=\"#1565c0\" stroke-width=\"2\" "
          "fill=\"none\" "
          "marker-mid=\"url(#arrow)\"/>\n",
          from.x, from.y, (from.x + to.x) / 2, (from.y + to.y) / 2, to.x, to.y);
}

/* Goes along the route, and draws its lines or its faces. */
static void draw_steps(FILE *out, const Explanation *explanation, Visits *visits,
                       bool draws_faces) {
    const Forest *const forest = &explanation->forest;
    const Buffer *const rolls = &explanation->route.rolls;
    for (size_t i = 0; i < forest_cells(forest); i++) visits[i].drawn = 0;
    Cell cell = forest->start;
    Faces faces = faces_at_start();
    Point point = next_point(cell, &visits[forest_index(forest, cell)]);
    for (size_t i = 0;; i++) {
        if (draws_faces) draw_face(out, point, faces.at[BOTTOM], i == rolls->size);
        if (i == rolls->size) return;
        const Roll roll = ((const uint8_t *)rolls->data)[i];
        const Point from = point;
        cell = cell_after(cell, roll);
        faces = faces_rolled(faces, roll);
        point = next_point(cell, &visits[forest_index(forest, cell)]);
        if (!draws_faces) draw_roll(out, from, point);
    }
}

static void draw_route(FILE *out, const Explanation *explanation) {
    const Forest *const forest = &explanation->forest;
    const Buffer *const rolls = &explanation->route.rolls;
    Visits *const visits = allocate(forest_cells(forest), sizeof *visits);
    Cell cell = forest->start;
    visits[forest_index(forest, cell)].all++;
    for (size_t i = 0; i < rolls->size; i++) {
        cell = cell_after(cell, ((const uint8_t *)rolls->data)[i]);
        visits[forest_index(forest, cell)].all++;
    }
    print(out,
          "<marker id=\"arrow\" markerWidth=\"5\" markerHeight=\"5\" refX=\"2.5\" refY=\"2.5\" "
          "orient=\"auto\"><path d=\"M0 0L5 2.5L0 5z\" fill=\"#1565c0\"/></marker>\n");
    draw_steps(out, explanation, visits, false);
    draw_steps(out, explanation, visits, true);
    free(visits);
}

void write_picture(FILE *out, const Report *report) {
    const Explanation *const explanation = report->findings.results;
    const Route *const route = &explanation->route;
    const size_t size = (size_t)explanation->forest.side * CELL;
    const char *const reason = route->is_yes ? formatted("A shortest route has %s.",
                                                         phrase_counted(route->rolls.size, "roll"))
                                             : describe_no(route);
    svg_open(out, report->command, max_size(size + (size_t)2 * MARGIN, LEAST_WIDTH),
             size + TOP_SPACE + MARGIN);
    svg_text(out, MARGIN, 24, "font-size=\"15\" font-weight=\"bold\"",
             route->is_yes ? "Yes" : "No");
    svg_text(out, MARGIN + 38, 24, "font-size=\"14\"", reason);
    svg_text(out, MARGIN, 44, "fill=\"#616e7c\"",
             route->is_yes ? "Circles show the face at the bottom. Dark cells are magnets."
                           : "The die can reach the blue cells. Dark cells are magnets.");
    print(out, "<g transform=\"translate(%d %d)\">\n", MARGIN, TOP_SPACE);
    draw_forest(out, explanation);
    if (route->is_yes) draw_route(out, explanation);
    print(out, "</g>\n</svg>\n");
}
