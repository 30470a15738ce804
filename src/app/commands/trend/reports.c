/* Finds the reports of a trend, puts them in order, and sets apart those of another machine. */
#include "commands/trend/trend.h"

#include "files/discover.h"

typedef struct {
    Fields fields;
    StoredBench bench;
} Loader;

static bool take_item(void *context, const char *key, const json_t *item) {
    Loader *const loader = context;
    return load_bench_item(&loader->bench, &loader->fields, key, item);
}

/* A folder may also hold other JSON, such as trend's own report. */
static void add_report(StoredBenches *reports, const char *path, bool is_in_folder) {
    Loader loader = {.fields.path = path};
    json_t *const report =
        fields_open(&loader.fields, BENCH_FORMAT, (ItemSink){&loader, take_item});
    if (!report && is_in_folder) {
        if (loader.fields.is_of_dacey) return;
        add_warning("%s: not a " BENCH_FORMAT " report, so it is left out", path);
        return;
    }
    load_bench_head(&loader.bench, &loader.fields, report);
    fields_close(&loader.fields, BENCH_FORMAT, report);
    loader.bench.given_at = reports->count;
    array_add(reports, LASTING, loader.bench);
}

/* So that 9.json comes before 10.json. */
static int by_number_in_name(const void *left, const void *right) {
    return strverscmp(((const Input *)left)->path, ((const Input *)right)->path);
}

static bool differ_only_in_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a) return *a == *b;
    }
}

static bool starts_with_number(const char *name) {
    const size_t digits = strspn(name, "0123456789");
    return digits > 0 && (name[digits] == '-' || name[digits] == '_');
}

/* Names such as v1.10.json or 012-e0f.json give an order. The hashes of commits do not. */
static bool are_numbered(const StoredBench *reports, size_t count) {
    const char *const first = path_base(reports[0].path);
    for (size_t i = 1; i < count; i++) {
        const char *const name = path_base(reports[i].path);
        if (starts_with_number(first) && starts_with_number(name)) continue;
        if (!differ_only_in_digits(first, name)) return false;
    }
    return true;
}

static void add_folder(StoredBenches *reports, const char *folder) {
    const Inputs files = discover_at(folder, "*.json", NULL);
    array_sort(files, by_number_in_name);
    const size_t first = reports->count;
    for_each (file, files) add_report(reports, file->path, true);
    if (reports->count == first) {
        give_up(EXIT_TROUBLE, "%s: no bench report (*.json) is in it", folder);
    }
    if (are_numbered(&reports->items[first], reports->count - first)) return;
    for (size_t i = first + 1; i < reports->count; i++) reports->items[i].is_unnumbered = true;
}

StoredBenches load_reports(Strings paths) {
    StoredBenches reports = {0};
    for_each (path, paths) {
        if (!equals(*path, "-") && path_is_directory(*path)) {
            add_folder(&reports, *path);
        } else {
            add_report(&reports, *path, false);
        }
    }
    return reports;
}

/* A report without a date is from before reports had one. */
static int compare_dates(const StoredBench *a, const StoredBench *b) {
    return strcmp(a->date ? a->date : "", b->date ? b->date : "");
}

/* Equal dates keep their order. */
static int by_date(const void *left, const void *right) {
    const StoredBench *const a = left;
    const StoredBench *const b = right;
    const int order = compare_dates(a, b);
    return order != 0 ? order : order_of(a->given_at, b->given_at);
}

void order_reports(StoredBenches reports, ReportOrder order) {
    for (size_t i = 1; order == ORDER_DEFAULT && i < reports.count; i++) {
        const StoredBench *const report = &reports.items[i];
        if (report->is_unnumbered || compare_dates(report - 1, report) <= 0) continue;
        add_warning("the reports are taken by date, but %s is older than %s, which is given "
                    "before it; choose --order given or --order date",
                    report->path, report[-1].path);
        break;
    }
    if (order != ORDER_GIVEN) array_sort(reports, by_date);
}

void set_apart_other_machines(StoredBenches reports) {
    const StoredBench *const latest = array_last(&reports);
    const StoredBench *other = NULL;
    size_t count = 0;
    for (StoredBench *report = reports.items; report < latest; report++) {
        report->is_set_apart = !equals(report->cpu, latest->cpu) ||
                               report->calibration_version != latest->calibration_version;
        count += report->is_set_apart;
        if (report->is_set_apart) other = report;
    }
    if (!other) return;
    add_warning(
        "only the latest report's CPU and calibration count, which sets apart %s, up to %s on %s",
        phrase_counted(count, "report"), other->path, other->cpu);
}
