/* Finds slowdowns in stored reports of bench, for compare and trend.
 *
 * A history is a list of reports, oldest first; that of compare has two. A row is one variant on
 * one workload. Each row is followed through the reports (rows.c), its latest cost is set against
 * its best earlier one (rule.c), and the results are shown (views.c).
 *
 * A cost is a count of instructions, or a time divided by that of the calibration in the same
 * round. The calibration cancels a slower machine, but not the slow spells of a shared one, which
 * can last for several reports. So the rule on times often has to say that it cannot tell.
 *
 * All that is loaded lasts until the program ends. */
#ifndef DACEY_HISTORY_HISTORY_H
#define DACEY_HISTORY_HISTORY_H

#include "report/ruling.h"
#include "report/stored.h"

#define BENCH_FORMAT "dacey-bench"

enum {
    /* With fewer rounds, the fastest and the slowest say too little about the noise. */
    LEAST_ROUNDS = 6,
    /* How many of the latest reports trend rules on. */
    TREND_REPORTS = 3,
};

/* Over the rounds of one report. For a count all are equal, and without a cost they are 0. */
typedef struct {
    double lowest, median, highest, mean;
    /* The fastest round over the fastest calibration. `lowest` would not do: on a busy machine it
     * is just the round whose calibration was held up most. */
    double fastest;
} Cost;

typedef enum {
    ROW_OK,
    ROW_SKIPPED,
    ROW_WRONG,   /* in its verdicts or its source, for which no machine can be blamed */
    ROW_STOPPED, /* by a crash or a limit, or with a status of a later release */
} RowState;

typedef struct {
    const char *variant, *workload, *workload_hash;
    const char *status; /* the report's word for the state */
    RowState state;
    uint64_t threads;
    size_t rounds;
    double median_ns, instructions; /* per case; 0 if they were not measured */
    Cost time;
} StoredRow;

typedef struct {
    const char *path, *cpu, *isa;
    const char *label, *date; /* NULL for none */
    const char *title;        /* what people know it by: its label, or else its path */
    uint64_t calibration_version;
    ARRAY(StoredRow) rows;

    /* For trend. */
    size_t given_at;    /* its place among the arguments and in their folders */
    bool is_unnumbered; /* the names in its folder do not put it after the one before it */
    bool is_set_apart;  /* its costs cannot be compared with those of the latest report */
} StoredBench;

typedef ARRAY(StoredBench) StoredBenches;

/* The settings that compare and trend both have. */
typedef struct {
    double threshold; /* in percent */
    Metric metric;
} SlowdownLimit;

/* Both depend on the reports, so choose_limit fills them in. */
#define LIMIT_NOT_GIVEN .threshold = -1, .metric = METRIC_AUTO

/* A row in one report. */
typedef struct {
    const StoredRow *row;
    const StoredBench *report;
    Cost cost; /* in the history's metric */
} Entry;

typedef ARRAY(Entry) Entries;

typedef enum {
    CHANGE_WITHIN,
    CHANGE_FASTER,
    CHANGE_SLOWER,
    CHANGE_UNDECIDED,
    CHANGE_BROKEN,
    CHANGE_SKIPPED, /* it never handled this workload, and need not */
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_UNMEASURED, /* too few reports have a cost for it */
} Change;

typedef struct {
    Entries all;      /* oldest first; never empty */
    Entries measured; /* those that have a cost, and are not set apart */

    Change change;
    const char *detail;  /* a sentence on the change */
    const Entry *latest; /* of a broken row, the entry that shows it */
    const Entry *base;   /* what the latest is set against, or NULL */
    double ratio;        /* the latest median over the base's; 0 if the two were not compared */
} RowHistory;

typedef struct {
    bool is_trend;
    SlowdownLimit limit;
    StoredBenches reports;
    ARRAY(RowHistory) rows; /* in the order of the latest report; rows of older ones follow */
} History;

/* reports.c. The caller opens the report with fields_open, and hands over each item of its arrays
 * as it arrives, and then the rest. The first returns what an ItemSink does. */
bool load_bench_item(StoredBench *bench, Fields *fields, const char *key, const json_t *item);
void load_bench_head(StoredBench *bench, Fields *fields, const json_t *report);

/* Fills in what the user has left open: instructions if every report has them, with a threshold of
 * 5%, and else time with `time_threshold`. */
SlowdownLimit choose_limit(SlowdownLimit given, StoredBenches reports, double time_threshold);

/* rows.c. Gives the history its rows, with their entries. */
void follow_rows(History *history);

/* rule.c. Gives each row its change, and warns of those that get no ruling. */
void rule_on_rows(History *history);

/* The entry that stands for the one at `place`. For times it is the middle one, by median, of that
 * entry and its two neighbours, so that one stray report sets no level. */
const Entry *level_at(const History *history, Entries entries, size_t place);

/* views.c */
Findings history_findings(const History *history);
Writer write_history_json;

static inline const char *cost_noun(Metric metric) {
    return metric == METRIC_INSTRUCTIONS ? "count of instructions" : "time";
}

/* 1.2 is 20% more. */
static inline double percent_of(double ratio) {
    return 100 * (ratio - 1);
}

#endif
