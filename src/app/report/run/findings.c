#include "report/run/findings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum { LISTED_WORKERS = 16 };

static void say(Sentence *sentence, const char *format, ...) PRINTF_LIKE(2);

/* Adds to the sentence. */
static void say(Sentence *sentence, const char *format, ...) {
    const size_t length = strlen(sentence->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence->text + length, sizeof sentence->text - length, format, arguments);
    va_end(arguments);
}

Sentence describe_mismatch(const Mismatch *mismatch) {
    Sentence sentence = {""};
    say(&sentence, "case %" PRIu64 " (line %" PRIu64 "%s): ", mismatch->number, mismatch->line,
        mismatch->actual ? "" : " of the answers");
    if (!mismatch->actual) {
        say(&sentence, "expected %s, but there is no such case: too many answers",
            mismatch->expected);
    } else if (!mismatch->expected) {
        say(&sentence, "got %s, but none is expected: too few answers", mismatch->actual);
    } else {
        say(&sentence, "expected %s, got %s", mismatch->expected, mismatch->actual);
    }
    return sentence;
}

void describe_file(const FileResult *file, Error *description) {
    static const char *const PLAIN[STATUSES] = {
        [STATUS_PASSED] = "",
        [STATUS_MISMATCH] = "mismatched",
        [STATUS_UNCHECKED] = "not checked against answers",
        [STATUS_MISSING_ANSWER] = "no answer file, and answers are required",
    };
    if (file->status == STATUS_MISMATCH && file->mismatch_count > 0) {
        error_set(description, "%s, first %s",
                  phrase_counted(file->mismatched, "mismatched case").text,
                  describe_mismatch(file->mismatches).text);
    } else {
        error_set(description, "%s",
                  file->status == STATUS_ERROR ? file->error : PLAIN[file->status]);
    }
}

Sentence describe_outcome(Subject subject, Tone *mood) {
    const RunResults *const results = subject.run;
    const uint64_t *const files = results->totals.files;
    const uint64_t failed =
        files[STATUS_MISMATCH] + files[STATUS_MISSING_ANSWER] + files[STATUS_ERROR];
    const Phrase all = phrase_counted(results->file_count, "file");
    Sentence sentence = {""};
    *mood = failed ? TONE_BAD : TONE_WARNING;
    if (failed) {
        say(&sentence, "FAILED: %s of %s", phrase_count(failed).text, all.text);
        if (!results->is_complete) say(&sentence, "; the run stopped early");
    } else if (!results->is_complete) {
        say(&sentence, "INCOMPLETE: the run stopped after %s", all.text);
    } else if (warnings_fail(subject)) {
        *mood = TONE_BAD;
        say(&sentence, "FAILED: --strict allows no warning");
    } else if (results->file_count == 0) {
        say(&sentence, "EMPTY: this shard has no files");
    } else if (files[STATUS_UNCHECKED]) {
        say(&sentence, "SOLVED: %s of %s unchecked", phrase_count(files[STATUS_UNCHECKED]).text,
            all.text);
    } else {
        *mood = TONE_GOOD;
        say(&sentence, "PASSED: every verdict matches its answer");
    }
    say(&sentence, "%s", phrase_warnings(subject).text);
    return sentence;
}

static double percent(uint64_t part, uint64_t whole) {
    return whole ? 100 * (double)part / (double)whole : 0;
}

static void say_files(Sentence *sentence, const RunResults *results) {
    const uint64_t *const files = results->totals.files;
    say(sentence, "%s: %s passed, %s mismatched, %s unchecked, ",
        phrase_count(results->file_count).text, phrase_count(files[STATUS_PASSED]).text,
        phrase_count(files[STATUS_MISMATCH]).text, phrase_count(files[STATUS_UNCHECKED]).text);
    if (files[STATUS_MISSING_ANSWER]) {
        say(sentence, "%s without the required answers, ",
            phrase_count(files[STATUS_MISSING_ANSWER]).text);
    }
    say(sentence, "%s in error", phrase_count(files[STATUS_ERROR]).text);
    if (results->litter) {
        say(sentence, "; %s of litter skipped", phrase_counted(results->litter, "piece").text);
    }
    if (results->shard_count > 1) {
        say(sentence, " (shard %" PRIu64 "/%" PRIu64 ")", results->shard_index,
            results->shard_count);
    }
}

static void say_speed(Sentence *sentence, const RunResults *results) {
    const double seconds = (double)max_size(1, results->wall_ns) / NS_PER_SECOND;
    say(sentence, "%s", phrase_time((double)results->wall_ns).text);
    if (results->merged_shards) {
        say(sentence, " in the longest of %s",
            phrase_counted(results->merged_shards, "shard").text);
        return;
    }
    say(sentence, ": %s cases/s, %s MB/s",
        phrase_rate((double)results->totals.cases / seconds).text,
        phrase_number((double)results->totals.bytes / 1e6 / seconds).text);
}

static void say_workers(Sentence *sentence, const RunResults *results) {
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    say(sentence, "%zu (%s, %s), busy", results->workers, results->solver, results->isa);
    for (size_t i = 0; i < results->workers; i++) {
        least = min_size(least, results->busy_ns[i]);
        most = max_size(most, results->busy_ns[i]);
        if (results->workers <= LISTED_WORKERS) {
            say(sentence, " %.0f%%", percent(results->busy_ns[i], results->wall_ns));
        }
    }
    if (results->workers > LISTED_WORKERS) {
        say(sentence, " %.0f%% to %.0f%%", percent(least, results->wall_ns),
            percent(most, results->wall_ns));
    }
}

size_t gather_facts(const RunResults *results, Fact facts[RUN_FACTS]) {
    static const char *const LABELS[RUN_FACTS] = {"files", "cases",    "wall time",
                                                  "work",  "per file", "workers"};
    for (size_t i = 0; i < RUN_FACTS; i++) facts[i] = (Fact){LABELS[i], {""}};
    const Totals *const totals = &results->totals;
    const uint64_t work = timing_total(totals->timing);
    say_files(&facts[0].value, results);
    say(&facts[1].value, "%s: %s Yes, %s No, %s mismatched", phrase_count(totals->cases).text,
        phrase_count(totals->yes).text, phrase_count(totals->cases - totals->yes).text,
        phrase_count(totals->mismatched).text);
    if (results->file_count == 0) return 2; /* no time was measured */
    say_speed(&facts[2].value, results);
    say(&facts[3].value, "%.0f%% reading, %.0f%% parsing, %.0f%% solving",
        percent(totals->timing.read_ns, work), percent(totals->timing.parse_ns, work),
        percent(totals->timing.solve_ns, work));
    say(&facts[4].value, "p50 %s, p90 %s, p99 %s, max %s", phrase_time((double)totals->p50_ns).text,
        phrase_time((double)totals->p90_ns).text, phrase_time((double)totals->p99_ns).text,
        phrase_time((double)totals->max_ns).text);
    say_workers(&facts[5].value, results);
    return RUN_FACTS;
}

const char *prefix_of(const RunResults *results, const FileResult *file) {
    return strcmp(file->name, STDIN_NAME) == 0 ? "" : results->prefix;
}
