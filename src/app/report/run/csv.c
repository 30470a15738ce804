#include "report/run/findings.h"
#include "report/run/writers.h"

#include <inttypes.h>

bool run_csv(FILE *out, Subject subject) {
    print(out, "name,status,cases,yes,no,mismatched,bytes,read_ns,parse_ns,solve_ns,message\n");
    for (size_t i = 0; i < subject.run->file_count; i++) {
        const FileResult *const file = &subject.run->files[i];
        const uint64_t numbers[] = {file->cases,
                                    file->yes,
                                    file->cases - file->yes,
                                    file->mismatched,
                                    file->bytes,
                                    file->timing.read_ns,
                                    file->timing.parse_ns,
                                    file->timing.solve_ns};
        print_text(out, AS_CSV, file->name);
        print(out, ",%s,", status_name(file->status));
        for (size_t j = 0; j < COUNT_OF(numbers); j++) print(out, "%" PRIu64 ",", numbers[j]);
        Error description;
        describe_file(file, &description);
        print_text(out, AS_CSV, description.text);
        print(out, "\n");
    }
    return true;
}
