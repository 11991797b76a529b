#include "deal.h"

#include "board.h"

/* In the table of seeds: a gap that goes on in the next nibble. */
#define LONG_GAP 15

/* Counted from 1, so that at first it is none. */
static uint8_t last_deal;
static uint16_t state;
static uint8_t turns_left;

/* The table holds the gaps between the seeds, a nibble each. `deal` counts from 1. */
static uint8_t find_seed(uint8_t deal)
{
    const uint8_t *gaps = level.seeds;
    uint8_t is_low_nibble = 0;
    uint8_t seed = 0;

    while (deal) {
        uint8_t gap = is_low_nibble ? *gaps++ & 15 : *gaps >> 4;
        is_low_nibble = !is_low_nibble;
        seed += gap;
        if (gap != LONG_GAP)
            deal--;
    }
    return seed;
}

void deal_begin(uint16_t chance)
{
    uint8_t deal = (uint8_t)(chance % (uint16_t)level.facts.deal_count + 1);
    uint8_t seed;

    if (deal == last_deal)
        deal = deal == level.facts.deal_count ? (uint8_t)1 : (uint8_t)(deal + 1);
    last_deal = deal;

    seed = find_seed(deal);
    state = (uint16_t)((uint16_t)seed << 8) | (uint8_t)(seed ^ level.facts.salt);
    turns_left = level.facts.scramble_turns;
}

/* The level tools run the same generator: changing it changes every deal. */
uint8_t deal_next_turn(void)
{
    if (!turns_left)
        return NO_TURN;
    turns_left--;
    state = (uint16_t)(state * 25173u + 13849u);

    /* The top byte, as a share of the number of different turns. */
    return (uint8_t)((uint16_t)((state >> 8) * (uint16_t)TURN(level.facts.rotor_count, 0)) >> 8);
}
