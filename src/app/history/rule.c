/* The rule by which compare and trend call a row slower, unchanged or broken.
 *
 * compare_costs sets one report against one other. A trend of times applies it to each of the last
 * three reports, and all three must agree. docs/measuring.md gives the rule with an example. */
#include "history/history.h"

#include "base/buffer.h"

/* No slow spell makes a program take twice as long in its fastest round and in its median. */
#define BEYOND_ANY_SPELL 2.0

/* The tiny addend keeps rounding from failing a cost that is exactly at the threshold. */
static bool is_past(const History *history, double cost, double base) {
    return cost > base * (1 + history->limit.threshold / 100 + 1e-9);
}

static bool has_doubled(const History *history, double cost, double base) {
    return cost >= base * BEYOND_ANY_SPELL && is_past(history, cost, base);
}

static bool is_beyond_spells(const History *history, Cost cost, Cost base) {
    return has_doubled(history, cost.fastest, base.fastest) &&
           has_doubled(history, cost.median, base.median);
}

static bool has_few_rounds(const History *history, const Entry *a, const Entry *b) {
    return history->limit.metric == METRIC_TIME &&
           min_size(a->row->rounds, b->row->rounds) < LEAST_ROUNDS;
}

/* The mean is there for a program that stalls now and then, which moves no median. */
static Change compare_costs(const History *history, const Entry *base, const Entry *entry) {
    const Cost old = base->cost;
    const Cost new = entry->cost;
    if (is_past(history, new.lowest, old.highest) && !has_few_rounds(history, base, entry)) {
        return CHANGE_SLOWER;
    }
    if (is_beyond_spells(history, new, old)) return CHANGE_SLOWER;
    if (is_past(history, new.fastest, old.fastest) || is_past(history, new.median, old.median) ||
        has_doubled(history, new.mean, old.mean)) {
        return CHANGE_UNDECIDED;
    }
    return CHANGE_WITHIN;
}

/* How many reports in a row it takes to show a cost. */
static size_t reports_needed(const History *history) {
    return history->is_trend && history->limit.metric == METRIC_TIME ? TREND_REPORTS : 1;
}

/* At either end it takes the first or the last three. Of only two entries it takes the second. */
const Entry *level_at(const History *history, Entries entries, size_t place) {
    if (reports_needed(history) == 1) return &entries.items[place];
    if (entries.count < 3) return array_last(&entries);
    const Entry *const middle = &entries.items[max_size(1, min_size(place, entries.count - 2))];
    const bool rises = middle[-1].cost.median <= middle[1].cost.median;
    const Entry *const low = rises ? middle - 1 : middle + 1;
    const Entry *const high = rises ? middle + 1 : middle - 1;
    if (middle->cost.median < low->cost.median) return low;
    return middle->cost.median > high->cost.median ? high : middle;
}

static const Entry *best_level(const History *history, Entries earlier) {
    const Entry *best = level_at(history, earlier, 0);
    for (size_t i = 1; i < earlier.count; i++) {
        const Entry *const level = level_at(history, earlier, i);
        if (level->cost.median <= best->cost.median) best = level;
    }
    return best;
}

/* An earlier entry that was as slow as the latest, between two that reached the base's speed; or
 * NULL. Such a machine has spells as slow as this, and a long history is sure to end in one some
 * day. With medians of 100 140 100 100 140 140 140, it is the first 140. */
static const Entry *find_slow_spell(const History *history, const RowHistory *row,
                                    Entries earlier) {
    const double base = row->base->cost.median;
    const Entry *spell = NULL;
    bool was_fast = false;
    for_each (entry, earlier) {
        const bool is_fast = !is_past(history, entry->cost.lowest, base);
        if (is_fast && spell) return spell;
        was_fast |= is_fast;
        if (was_fast && is_past(history, entry->cost.median, base) &&
            !is_past(history, row->latest->cost.lowest, entry->cost.median)) {
            spell = entry;
        }
    }
    return NULL;
}

static const char *describe_costs(const History *history, const RowHistory *row) {
    const Cost old = row->base->cost;
    const Cost new = row->latest->cost;
    const char *const against =
        formatted("%+.1f%% against %s", percent_of(row->ratio), row->base->report->title);
    if (history->limit.metric != METRIC_TIME) return formatted("its count is %s", against);
    return formatted("its fastest time is %+.1f%%, its mean %+.1f%% and its median %s",
                     percent_of(new.fastest / old.fastest), percent_of(new.mean / old.mean),
                     against);
}

static const char *describe_status(const Entry *entry) {
    return formatted("its status in %s is '%s'", entry->report->path, entry->row->status);
}

static void set_change(RowHistory *row, Change change, const char *detail) {
    row->change = change;
    row->detail = detail;
}

/* Why the latest entry's change against the base cannot be trusted, or NULL. */
static const char *find_doubt(const History *history, const RowHistory *row, Entries earlier,
                              Change change) {
    const Entry *const last = array_last(&row->all);
    if (change == CHANGE_WITHIN && last->row->state != ROW_OK) return describe_status(last);
    if (change == CHANGE_UNDECIDED) {
        return has_few_rounds(history, row->base, row->latest) ? "the rounds are too few to tell"
                                                               : "that may be noise";
    }
    if (reports_needed(history) == 1) return NULL;
    for (size_t i = earlier.count; i < row->measured.count; i++) {
        if (compare_costs(history, row->base, &row->measured.items[i]) != change) {
            return "the last three reports do not agree";
        }
    }
    if (change == CHANGE_WITHIN) return NULL;
    if (is_beyond_spells(history, row->latest->cost, row->base->cost)) return NULL;
    if (row->base != best_level(history, earlier)) return "only that first report was so fast";
    const Entry *const spell = find_slow_spell(history, row, earlier);
    return spell ? formatted("it was as slow in %s, and recovered", spell->report->title) : NULL;
}

static void rule_on_costs(const History *history, RowHistory *row) {
    const Entries earlier = {row->measured.items, row->measured.count - reports_needed(history)};
    row->latest = array_last(&row->measured);
    row->base = best_level(history, earlier);
    /* A slowdown in the second report makes the first a stray, which sets no level. */
    const double median = row->latest->cost.median;
    if (!is_past(history, median, row->base->cost.median) &&
        is_past(history, median, earlier.items->cost.median)) {
        row->base = earlier.items;
    }
    row->ratio = median / row->base->cost.median;
    const Change change = compare_costs(history, row->base, row->latest);
    const bool is_faster = compare_costs(history, row->latest, row->base) == CHANGE_SLOWER;
    const char *const costs = describe_costs(history, row);
    const char *const doubt = find_doubt(history, row, earlier, change);
    set_change(row, is_faster ? CHANGE_FASTER : change, costs);
    if (doubt) set_change(row, CHANGE_UNDECIDED, formatted("%s, but %s", costs, doubt));
}

static bool is_recent(const History *history, const Entry *entry) {
    return array_last(&history->reports) - entry->report < (history->is_trend ? TREND_REPORTS : 1);
}

/* Whether one of the entries from `first` to `last` is ok, on that CPU or with NULL on any. */
static bool is_ever_ok(const Entry *first, const Entry *last, const char *cpu) {
    for (const Entry *entry = first; entry <= last; entry++) {
        if (entry->row->state == ROW_OK && (!cpu || equals(entry->report->cpu, cpu))) return true;
    }
    return false;
}

/* A variant may skip a workload that it need not handle, but not one that it used to handle. */
static bool has_failed(const RowHistory *row, const Entry *entry) {
    const RowState state = entry->row->state;
    return state == ROW_SKIPPED ? is_ever_ok(row->all.items, entry, NULL) : state != ROW_OK;
}

/* The entry that shows the row to be broken, or NULL. A wrong verdict is proof until the row is
 * right on the same CPU. A machine may be to blame for a timeout, so trend waits for a second. */
static const Entry *find_break(const History *history, const RowHistory *row) {
    const Entry *const last = array_last(&row->all);
    for_each (entry, row->all) {
        if (!is_recent(history, entry) || entry->row->state != ROW_WRONG) continue;
        if (!is_ever_ok(entry, last, entry->report->cpu)) return entry;
    }
    if (!is_recent(history, last) || !has_failed(row, last)) return NULL;
    return !history->is_trend || (row->all.count > 1 && has_failed(row, last - 1)) ? last : NULL;
}

static const char *describe_lack(const History *history, const RowHistory *row) {
    const char *const noun = cost_noun(history->limit.metric);
    if (row->all.count == 1) return formatted("it is only in %s", row->latest->report->path);
    const size_t needed = reports_needed(history) + 1;
    if (row->measured.count >= needed) return formatted("it has no recent %s", noun);
    return formatted("it has a %s in %s, and needs one in %zu", noun,
                     phrase_counted(row->measured.count, "report"), needed);
}

static void rule_on_row(const History *history, RowHistory *row) {
    const Entry *const last = array_last(&row->all);
    const Entry *const broken = find_break(history, row);
    row->latest = broken ? broken : last;
    row->base = row->latest > row->all.items ? row->latest - 1 : NULL;
    if (broken) {
        set_change(row, CHANGE_BROKEN, describe_status(broken));
    } else if (!is_recent(history, last)) {
        set_change(row, CHANGE_REMOVED,
                   formatted("it is in no report after %s", last->report->path));
    } else if (last->row->state == ROW_SKIPPED && !has_failed(row, last)) {
        set_change(row, CHANGE_SKIPPED, describe_status(last));
    } else if (row->measured.count > reports_needed(history) &&
               is_recent(history, array_last(&row->measured))) {
        rule_on_costs(history, row);
    } else {
        set_change(row, row->all.count == 1 ? CHANGE_ADDED : CHANGE_UNMEASURED,
                   describe_lack(history, row));
    }
}

/* A row that is missing or has failed of late may still have been ruled on by its earlier costs. */
static void warn_of_row(const History *history, const RowHistory *row) {
    const Entry *const last = array_last(&row->all);
    const char *warning = row->detail;
    if (row->change == CHANGE_BROKEN || row->change == CHANGE_SKIPPED) return;
    if (last->report < array_last(&history->reports)) {
        warning = formatted("it is in no report after %s", last->report->path);
    } else if (has_failed(row, last)) {
        warning = formatted("%s; once more, and it fails", describe_status(last));
    } else if (row->ratio > 0 && row->change != CHANGE_UNDECIDED) {
        return;
    }
    add_warning("%s on %s: %s", last->row->variant, last->row->workload, warning);
}

/* Another back end on the same CPU is a change in the program or its settings, so it stays in. */
static void warn_of_back_ends(const History *history) {
    const char *isa = NULL;
    for_each (report, history->reports) {
        if (report->is_set_apart) continue;
        if (isa && !equals(isa, report->isa)) {
            add_warning("the vector back end changed from %s to %s in %s", isa, report->isa,
                        report->path);
        }
        isa = report->isa;
    }
}

void rule_on_rows(History *history) {
    warn_of_back_ends(history);
    for (size_t i = 0; i < history->rows.count; i++) {
        rule_on_row(history, &history->rows.items[i]);
        warn_of_row(history, &history->rows.items[i]);
    }
}
