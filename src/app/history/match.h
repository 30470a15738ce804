/* Finds the rows of two reports that are the same variant on the same workload.
 *
 * A workload is named by its path as the user typed it, so its name may differ from one report to
 * the next. Its hash covers only the bytes. Rows are paired by the first of these that they share,
 * each time among the rows that are still unpaired:
 *
 *   the name                               data/m.in             data/m.in
 *   the name without its spare parts       data/m.in             ./data//m.in
 *   the hash and the path's last name      data/m.in             copy/m.in
 *   the hash                               data                  .
 *   the path's last two names              data/m.in             /ci/7/data/m.in
 *   the last name, in another checkout     /ci/6/m.in            /ci/7/m.in
 *
 * Rows that are paired by name may differ in their hashes: then the workload has changed. */
#ifndef DACEY_HISTORY_MATCH_H
#define DACEY_HISTORY_MATCH_H

#include "history/stored.h"

#define NO_TWIN SIZE_MAX

/* Sets twins[i] to the index in `others` of the twin of row i, or to NO_TWIN. No two rows get the
 * same twin. Fails only when memory runs out. */
bool match_rows(StoredRows rows, StoredRows others, size_t *twins);

#endif
