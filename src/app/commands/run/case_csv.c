/* A row takes about as long to print as its case takes to solve, so this does without stdio's
 * formatting, and escapes each name once. */
#include "commands/run/run.h"

enum {
    HELD_BYTES = 256 << 10,
    SHORT_BYTES = 32, /* a text up to this size is copied in one move, with whatever follows it */
    NUMBERS_BYTES = 4 * SHORT_BYTES, /* room for a row's numbers and its verdict */
};

/* Leaves `field` holding the text and then `ending`, with room for put_text to read past them. */
static void set_field(TextBuilder *field, const char *text, size_t size, char ending) {
    text_clear(field);
    array_reserve(field, HEAP, size + SHORT_BYTES);
    text_append(field, text, size);
    text_append(field, &ending, 1);
}

static void set_escaped_field(TextBuilder *field, const char *text, char ending) {
    TextBuilder escaped = {0};
    FILE *const memory = print_into(&escaped);
    print_text(memory, AS_CSV, text);
    need_memory(fclose(memory) == 0);
    set_field(field, escaped.items, escaped.count, ending);
    array_free(&escaped);
}

/* The current file's rows are held back while they are few, in case it turns out to be in error. */
static void make_room(CaseCsv *csv) {
    Output *const output = &csv->output;
    if (csv->file_start > output->sent) {
        output_send(output, (size_t)(csv->file_start - output->sent));
    }
    if (output->held.count >= HELD_BYTES) output_send(output, output->held.count);
}

static char *put_text(char *at, const char *text, size_t size) {
    if (size <= SHORT_BYTES) {
        memcpy(at, text, SHORT_BYTES);
    } else {
        memcpy(at, text, size);
    }
    return at + size;
}

/* A number in decimal, with its comma. Numbers in a column differ little from row to row, so only
 * their last digits have to be worked out. */
typedef struct {
    uint64_t hundreds; /* what the digits before the last two stand for; 0 at first */
    size_t size;       /* of those digits */
    char digits[SHORT_BYTES];
} NumberColumn;

static char *put_number(char *at, NumberColumn *column, uint64_t number) {
    if (number - column->hundreds >= 100) {
        column->hundreds = number - number % 100;
        column->size = 0;
        for (uint64_t rest = number / 100; rest > 0; rest /= 10) column->size++;
        uint64_t rest = number / 100;
        for (size_t i = column->size; i-- > 0; rest /= 10) {
            column->digits[i] = (char)('0' + rest % 10);
        }
    }
    const uint32_t last = (uint32_t)(number - column->hundreds);
    at = put_text(at, column->digits, column->size);
    *at = (char)('0' + last / 10);
    at += number >= 10;
    at[0] = (char)('0' + last % 10);
    at[1] = ',';
    return at + 2;
}

/* Sets csv->word to the last field of rows that are not as expected, with its line end. */
static void spell_expected(CaseCsv *csv, const Cases *cases) {
    const char *const word = cases->expected ? cases->expected : "";
    if (*word && !equals(word, verdict_word(VERDICT_NO)) &&
        !equals(word, verdict_word(VERDICT_YES))) {
        set_escaped_field(&csv->word, word, '\n');
    } else {
        set_field(&csv->word, word, strlen(word), '\n');
    }
}

/* Adds two columns to the row that ends at `at`, and returns its new end. A route that is too long
 * to hold goes out in parts. */
static char *put_route(Output *output, char *at, const char *route) {
    const size_t length = strlen(route);
    at[-1] = ',';
    at = length > 0 ? put_number(at, &(NumberColumn){0}, length) : stpcpy(at, ",");
    if (length <= HELD_BYTES) return stpcpy(mempcpy(at, route, length), "\n");
    output->held.count = (size_t)(at - output->held.items);
    output_write(output, route, length);
    output_write(output, "\n", 1);
    return output->held.items + output->held.count;
}

void case_csv_add(CaseCsv *csv, const Cases *cases) {
    /* By verdict: the rest of a row that is as expected, and the start of that of any other. */
    static const char RESTS[2][2][SHORT_BYTES] = {{"No,", "Yes,"}, {"No,No\n", "Yes,Yes\n"}};
    static const uint8_t REST_SIZES[2][2] = {{3, 4}, {6, 8}};
    const Verdicts verdicts = cases->verdicts;
    const bool is_as_expected = cases->is_as_expected;
    spell_expected(csv, cases);
    const TextBuilder name = csv->name;
    const TextBuilder word = csv->word;
    TextBuilder *const rows = &csv->output.held;
    /* The last row starts within HELD_BYTES, and its route may take as much again. */
    const size_t room = 2 * HELD_BYTES + name.count + word.count + NUMBERS_BYTES + SHORT_BYTES;
    array_reserve(rows, HEAP, room - rows->count);
    NumberColumn columns[3] = {0};
    for (size_t i = 0; i < verdicts.count;) {
        char *at = rows->items + rows->count;
        for (; i < verdicts.count && at < rows->items + HELD_BYTES; i++) {
            const size_t verdict = verdicts.values[i];
            at = put_text(at, name.items, name.count);
            at = put_number(at, &columns[0], cases->before + i + 1);
            at = put_number(at, &columns[1], verdicts.line_base + verdicts.lines[i]);
            at = put_number(at, &columns[2], verdicts.sides[i]);
            at = put_text(at, RESTS[is_as_expected][verdict], REST_SIZES[is_as_expected][verdict]);
            if (!is_as_expected) at = put_text(at, word.items, word.count);
            if (csv->has_routes) at = put_route(&csv->output, at, verdicts_route(&verdicts, i));
        }
        rows->count = (size_t)(at - rows->items);
        if (rows->count >= HELD_BYTES) make_room(csv);
    }
}

void case_csv_begin_file(CaseCsv *csv, const Input *input) {
    csv->file_start = csv->output.sent + csv->output.held.count;
    set_escaped_field(&csv->name, input->name, ',');
}

void case_csv_drop_file(CaseCsv *csv) {
    output_truncate(&csv->output, csv->file_start);
}

void case_csv_open(CaseCsv *csv, const char *path, bool has_routes) {
    *csv = (CaseCsv){.has_routes = has_routes};
    output_start(&csv->output, path, OUTPUT_REPORT);
    Error error;
    if (!output_flush(&csv->output, &error)) give_up_for(EXIT_TROUBLE, &error);
    text_add(&csv->output.held, "name,case,line,size,verdict,expected%s\n",
             has_routes ? ",rolls,route" : "");
}

void case_csv_commit(CaseCsv *csv, bool is_partial) {
    array_free(&csv->name);
    array_free(&csv->word);
    Error error;
    if (!commit_report(&csv->output, ",expected", is_partial, &error)) complain(&error);
}
