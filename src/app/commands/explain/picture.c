/* Draws a forest as SVG, with its route or with the cells that the die can reach. */
#include "commands/explain/explain.h"

#include "report/chart.h"

enum { CELL = 56, RADIUS = 9 }; /* in pixels */

typedef struct {
    double x, y;
} Point;

static bool is_shaded(const Explanation *explanation, Cell cell, bool shades_magnets) {
    const Forest *const forest = &explanation->forest;
    if (cell.column >= forest->side) return false;
    return shades_magnets ? !forest_is_free(forest, cell)
                          : explanation->route.reachable[forest_index(forest, cell)] != 0;
}

/* Shades the magnets, or else the cells that the die can reach. A path for each row, with a
 * rectangle for each run, keeps a large forest's file small. */
static void shade(FILE *out, const Explanation *explanation, bool shades_magnets) {
    const uint32_t side = explanation->forest.side;
    print(out, "<g transform=\"scale(%d)\" fill=\"%s\">\n", CELL,
          shades_magnets ? "#3e4c59" : "#cfe4fb");
    for (uint32_t row = 0; row < side; row++) {
        print(out, "<path d=\"M0 0");
        for (uint32_t column = 0, run = 0; column <= side; column++) {
            const bool is_in_run = is_shaded(explanation, cell_at(row, column), shades_magnets);
            if (!is_in_run && run > 0) print(out, "M%u %uh%uv1h-%uz", column - run, row, run, run);
            run = is_in_run ? run + 1 : 0;
        }
        print(out, "\"/>\n");
    }
    print(out, "</g>\n");
}

static void draw_lettered_cell(FILE *out, Cell cell, const char *letter, const char *colour) {
    print(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
          cell.column * CELL, cell.row * CELL, CELL, CELL, colour);
    svg_text(out, cell.column * CELL + 3, cell.row * CELL + 13, "font-weight=\"bold\"", letter);
}

static void draw_forest(FILE *out, const Explanation *explanation) {
    const Forest *const forest = &explanation->forest;
    const uint32_t size = forest->side * CELL;
    shade(out, explanation, true);
    if (!explanation->route.is_yes) shade(out, explanation, false);
    draw_lettered_cell(out, forest->start, "S", "#b5e8c3");
    draw_lettered_cell(out, forest->home, "H", "#ffdf91");
    print(out, "<path stroke=\"#9aa5b1\" d=\"");
    for (uint32_t at = 0; at <= size; at += CELL) {
        print(out, "M0 %uh%uM%u 0v%u", at, size, at, size);
    }
    print(out, "\"/>\n");
}

/* Counts a visit to the cell, and returns where to draw it. Each visit has a spot of its own, and a
 * shortest route makes at most one for each place of the 5. */
static Point visit(const Forest *forest, uint8_t *visits, Cell cell) {
    static const Point SPOTS[PLACES] = {{0, 0}, {18, 18}, {18, -18}, {-18, 18}, {0, 19}, {0, -19}};
    const Point spot = SPOTS[visits[forest_index(forest, cell)]++ % PLACES];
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
          "fill=\"none\" marker-mid=\"url(#arrow)\"/>\n",
          from.x, from.y, (from.x + to.x) / 2, (from.y + to.y) / 2, to.x, to.y);
}

/* Goes along the route, and draws either its rolls or the bottom face after each. */
static void draw_route(FILE *out, const Explanation *explanation, bool draws_faces) {
    const Forest *const forest = &explanation->forest;
    const Buffer *const rolls = &explanation->route.rolls;
    uint8_t *const visits = allocate(forest_cells(forest), 1);
    Cell cell = forest->start;
    Faces faces = faces_at_start();
    Point point = visit(forest, visits, cell);
    for (size_t i = 0;; i++) {
        if (draws_faces) draw_face(out, point, faces.at[BOTTOM], i == rolls->size);
        if (i == rolls->size) break;
        const Roll roll = ((const uint8_t *)rolls->data)[i];
        const Point from = point;
        cell = cell_after(cell, roll);
        faces = faces_rolled(faces, roll);
        point = visit(forest, visits, cell);
        if (!draws_faces) draw_roll(out, from, point);
    }
    free(visits);
}

void write_picture(FILE *out, const Report *report) {
    const Explanation *const explanation = report->findings.results;
    const Route *const route = &explanation->route;
    const size_t pixels = (size_t)explanation->forest.side * CELL;
    const char *const heading = route->is_yes ? formatted("Yes. A shortest route has %s.",
                                                          phrase_counted(route->rolls.size, "roll"))
                                              : formatted("No. %s", describe_no(route));
    svg_open_page(out, report->command, (SvgSize){pixels, pixels}, heading,
                  route->is_yes ? "Circles show the face at the bottom. Dark cells are magnets."
                                : "The die can reach the blue cells. Dark cells are magnets.");
    draw_forest(out, explanation);
    if (route->is_yes) {
        print(out,
              "<marker id=\"arrow\" markerWidth=\"5\" markerHeight=\"5\" refX=\"2.5\" refY=\"2.5\" "
              "orient=\"auto\"><path d=\"M0 0L5 2.5L0 5z\" fill=\"#1565c0\"/></marker>\n");
        draw_route(out, explanation, false);
        draw_route(out, explanation, true); /* on top of all the lines */
    }
    svg_close_page(out);
}
