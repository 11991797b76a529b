#include "level.h"

#include "draw.h"

Level level;

static const char *after_text(const char *text)
{
    while (*text++ != TEXT_END) {
    }
    return text;
}

void level_load(const Pack *table, uint8_t index)
{
    const uint8_t *data = PACK_LEVEL(table, index);
    uint8_t rotor;

    level.index = index;
    level.facts = *(const LevelHeader *)data;
    level.cells = (const Point *)(data + sizeof(LevelHeader));
    level.marks = level.cells + level.facts.cell_count;

    data = (const uint8_t *)(level.marks + level.facts.cell_count);
    for (rotor = 0; rotor < level.facts.rotor_count; rotor++) {
        level.rotors[rotor] = (const Rotor *)data;
        data = ((const Rotor *)data)->cells + ((const Rotor *)data)->size;
    }

    level.seeds = data;
    level.name = (const char *)data + level.facts.seed_bytes;
    level.lesson = after_text(level.name);
    level.coach = (const uint8_t *)after_text(level.lesson);
}

uint8_t level_neighbour(uint8_t rotor, uint8_t way)
{
    uint8_t pair = level.rotors[rotor]->neighbours[way >> 1];
    return way & 1 ? pair & 15 : pair >> 4;
}
