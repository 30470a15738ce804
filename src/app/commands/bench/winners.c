/* Says who is fastest, where, and by how much.
 *
 * The winners of a workload are its fastest variant and all that are within the noise of it. The
 * workloads that have the same winners share one sentence. */
#include "commands/bench/bench.h"

/* Instructions are counted once, so they have no interval. They vary by less than this share. */
#define COUNT_NOISE 0.01

enum { NAMED_WORKLOADS = 8 };

typedef struct {
    const char *winners;
    bool is_tie;
    Strings workloads;
    double least_lead, most_lead; /* over the next variant; HUGE_VAL and 0 if there is none */
} Win;

int bench_sign_of(Estimate ratio, Metric metric) {
    if (metric == METRIC_INSTRUCTIONS) {
        return (ratio.median > 1 + COUNT_NOISE) - (ratio.median < 1 - COUNT_NOISE);
    }
    return ratio.is_bounded ? (ratio.low > 1) - (ratio.high < 1) : 0;
}

/* Without intervals nothing can be ruled out as noise, so the medians alone decide. */
static bool can_tell_noise(const BenchResults *results) {
    return results->metric == METRIC_INSTRUCTIONS || bench_has_intervals(results);
}

static Win win_on(const BenchResults *results, size_t first) {
    Strings names = {0};
    double lead = HUGE_VAL;
    for (size_t i = first; i < first + bench_rows_of_workload(results, first); i++) {
        const BenchRow *const row = &results->rows[i];
        if (!row->is_timed) continue;
        if (can_tell_noise(results) ? bench_sign_of(row->lag, results->metric) > 0
                                    : row->lag.median > 1) {
            lead = fmin(lead, row->lag.median);
        } else {
            array_add(&names, LASTING, row->trial.program->name);
        }
    }
    return (Win){strings_join(names, " and "), names.count > 1, .least_lead = lead,
                 .most_lead = isfinite(lead) ? lead : 0};
}

static const char *describe_win(const BenchResults *results, const Win *win) {
    const size_t count = win->workloads.count;
    const char *where =
        strings_join((Strings){win->workloads.items, min_size(count, NAMED_WORKLOADS)}, ", ");
    if (count > NAMED_WORKLOADS) {
        where = formatted("%s and %zu more", where, count - NAMED_WORKLOADS);
    }
    if (count > 2 && count * results->variant_count == results->row_count) {
        where = formatted("all %zu workloads", count);
    }
    if (win->most_lead <= 0) {
        return formatted(win->is_tie ? "%s are within the noise of each other on %s."
                                     : "Only %s was measured on %s.",
                         win->winners, where);
    }
    const char *const least = phrase_number(win->least_lead);
    const char *const most = phrase_number(win->most_lead);
    const char *const lead = equals(least, most) ? least : formatted("%s to %s", least, most);
    if (!can_tell_noise(results)) {
        return formatted("The rounds are too few to tell who is fastest on %s; %s led by %s times.",
                         where, win->winners, lead);
    }
    return formatted("%s %s on %s: %s times as fast as the next%s.", win->winners,
                     win->is_tie ? "are fastest, within the noise of each other," : "is fastest",
                     where, lead,
                     results->metric == METRIC_INSTRUCTIONS ? ", in instructions" : "");
}

static int by_most_workloads(const void *left, const void *right) {
    const Win *const a = left;
    const Win *const b = right;
    const int order = order_of(b->workloads.count, a->workloads.count);
    return order != 0 ? order : strcmp(a->winners, b->winners);
}

Strings describe_winners(const BenchResults *results) {
    ARRAY(Win) wins = {0};
    for (size_t first = 0; results->variant_count > 1 && first < results->row_count;
         first += results->variant_count) {
        const Win win = win_on(results, first);
        if (!*win.winners) continue;
        size_t same = 0;
        while (same < wins.count && !equals(wins.items[same].winners, win.winners)) same++;
        if (same == wins.count) array_add(&wins, LASTING, win);
        Win *const kept = &wins.items[same];
        kept->least_lead = fmin(kept->least_lead, win.least_lead);
        kept->most_lead = fmax(kept->most_lead, win.most_lead);
        array_add(&kept->workloads, LASTING, results->rows[first].trial.workload->name);
    }
    array_sort(wins, by_most_workloads);
    Strings lines = {0};
    for_each (win, wins) array_add(&lines, LASTING, describe_win(results, win));
    return lines;
}
