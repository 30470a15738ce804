/* dacey: can a die roll from S to H and land with its 5 at the bottom?
 *
 * All functions are thread-safe. None prints, exits, or keeps state between calls.
 * Build with the flags from `pkg-config --cflags --libs dacey`. */
#ifndef DACEY_H
#define DACEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DACEY_VERSION "0.4.0"

typedef enum dacey_status {
    DACEY_OK = 0,
    DACEY_BAD_ARGUMENT = 1, /* such as an unknown solver */
    DACEY_BAD_INPUT = 2,    /* the text breaks the format or a limit */
    DACEY_NO_MEMORY = 3
} dacey_status;

typedef struct dacey_error {
    uint64_t line, column; /* from 1; both 0 if the error has no place in the input */
    char message[256];
} dacey_error;

/* A zeroed struct, or NULL, gives the defaults. */
typedef struct dacey_options {
    const char *solver; /* a name from dacey_solver_name; NULL for "auto" */
    uint32_t threads;   /* at most 1024; 0 for one per available CPU */
} dacey_options;

typedef struct dacey_verdicts {
    bool *is_yes; /* one for each case, in order */
    size_t count;
} dacey_verdicts;

/* The version of the library, which a program can compare with DACEY_VERSION. */
const char *dacey_version(void);

/* The name of built-in solver number `index`, from 0, or NULL past the last. */
const char *dacey_solver_name(size_t index);

/* Solves one grid. `cells` holds side * side characters from ".*SH", row after row, with nothing
 * between the rows. An error's line and column are the grid's row and column. `error` may be NULL.
 */
dacey_status dacey_solve_grid(const char *cells, uint32_t side, bool *is_yes, dacey_error *error);

/* Solves `count` grids of one side that lie one after another, each as for dacey_solve_grid, and
 * sets as many verdicts. A count of 0 is DACEY_BAD_ARGUMENT. An error's message names the first bad
 * grid as "case K", from 1, and the verdicts before it are set. `options` and `error` may be NULL.
 */
dacey_status dacey_solve_grids(const char *cells, uint32_t side, size_t count,
                               const dacey_options *options, bool *is_yes, dacey_error *error);

/* Sets *route to a shortest route as a string of L, R, U and D, or to NULL if the verdict is No or
 * the call fails. The grid is as for dacey_solve_grid. A route that would take more than 1 GiB to
 * find is DACEY_NO_MEMORY. */
dacey_status dacey_find_route(const char *cells, uint32_t side, char **route, dacey_error *error);

void dacey_route_free(char *route);

/* Solves the `size` bytes at `text`, which are in the format of a case file. After DACEY_BAD_INPUT,
 * `verdicts` holds those of the cases before the bad one. Whatever the status, pass `verdicts` to
 * dacey_verdicts_free. `options` and `error` may be NULL. */
dacey_status dacey_solve_text(const char *text, size_t size, const dacey_options *options,
                              dacey_verdicts *verdicts, dacey_error *error);

void dacey_verdicts_free(dacey_verdicts *verdicts);

#ifdef __cplusplus
}
#endif

#endif
