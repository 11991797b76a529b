#include "deal.h"

#include "board.h"

static const uint8_t *last_seed;
static uint16_t state;
static uint8_t turns_left;

void deal_begin(uint16_t chance)
{
    const uint8_t *seed = level.seeds + chance % (uint16_t)level.facts.deal_count;
    if (seed == last_seed && ++seed == level.seeds + level.facts.deal_count)
        seed = level.seeds;
    last_seed = seed;
    state = (uint16_t)((uint16_t)*seed << 8) | (uint8_t)(*seed ^ level.facts.salt);
    turns_left = level.facts.scramble_turns;
}

/* The level tools run the same generator: changing it changes every deal. */
uint8_t deal_next_turn(void)
{
    if (!turns_left)
        return NO_TURN;
    turns_left--;
    state = (uint16_t)(state * 25173u + 13849u);
    return (uint8_t)((uint16_t)((state >> 8) * (uint16_t)TURN(level.facts.rotor_count, 0)) >> 8);
}
