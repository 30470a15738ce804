/* The vector path against the general one, the strict mode against a plain checker, every solver
 * against `reference`, and a file cut into tiny chunks against the whole. */
#include "support/model.h"

#include <stdlib.h>
#include <string.h>

/* Enough copies for the forests to be solved in vector lanes. */
static void multiply(Grove *grove) {
    const size_t count = grove_count(grove);
    for (size_t i = 0; grove_count(grove) < 24; i++) {
        const Forest forest = ((const Forest *)grove->forests.data)[i % count];
        grove_add(grove, &forest);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *const text = (const char *)data;
    Grove grove = {0};
    require(!check_parser(text, size, size % 2 ? size + 1 : 1 + size % 97, &grove));
    require(!check_validation(text, size, size % 3 ? 0 : 1 + size % 61));
    if (grove_count(&grove) > 0) {
        multiply(&grove);
        require(!check_solvers(&grove));
    }
    const Input input = input_from_memory(text, size);
    char *const whole = transcribe_job((Job){&input, 1, solver_trusted(), .threads = 1});
    char *const cut = transcribe_job((Job){&input, 1, .threads = 1, .chunk_bytes = 1 + size % 61});
    require(strcmp(whole, cut) == 0);
    free(whole);
    free(cut);
    return 0;
}
