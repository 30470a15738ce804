/* The packer, built once for each back end. */
#include "forest/pack/cases.h"
#include "forest/pack/rows.h"

const Packer KERNEL(PACKER) = {pack_cases, pack_rows};
