/* Checks of the gzip codec. Like those of model.h they use no test framework, so that they also run
 * under qemu, on ISA-L's code for arm64. Each returns NULL, or what went wrong. */
#ifndef DACEY_TESTS_GZIP_CHECKS_H
#define DACEY_TESTS_GZIP_CHECKS_H

/* Headers, members and trailers may be split anywhere. */
const char *check_gzip_splits(void);

/* Damage has the same cause in pieces of any size. */
const char *check_gzip_damage(void);

/* A block may end just where the room for the text does. */
const char *check_gzip_flushes(void);

#endif
