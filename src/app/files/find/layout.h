/* Recognises the layouts of other tools, so that the user can be told the flag for them. */
#ifndef DACEY_FILES_FIND_LAYOUT_H
#define DACEY_FILES_FIND_LAYOUT_H

#include "files/find/finder.h"

/* Notes in the finder a rule that would pair files of its current folder, if it knows one. Only a
 * folder that has other files than inputs can hold the answers itself. */
void layout_guess(Finder *finder, bool has_other_files);

#endif
