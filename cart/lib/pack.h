/* The cartridge's levels, with their count and their name. Nothing else in the ROM depends on them,
 * so another set of levels is the same ROM with another table. */
#ifndef PACK_H
#define PACK_H

#include "bios.h"

#define PACK_TEXT_BYTES 21

/* The table goes on with a word for each level, which is its offset from the table's start. */
typedef struct {
    uint8_t level_count;
    /* For save_identity. It is 0 for the levels that come with the game, and only for those. */
    uint16_t identity;
    /* Text for the BIOS. Each is empty if it starts with TEXT_END. */
    char title[PACK_TEXT_BYTES];
    char author[PACK_TEXT_BYTES];
} Pack;

extern const Pack pack;

/* The bytes of a table's level. */
#define PACK_LEVEL(table, index)                                                                   \
    ((const uint8_t *)(table) + ((const uint16_t *)((table) + 1))[index])

#endif
