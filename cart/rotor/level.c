#include "level.h"

Level level;

void level_load(uint8_t index)
{
    const uint8_t *data = level_bytes + level_starts[index];
    uint8_t rotor;

    level.index = index;
    level.facts = *(const LevelHeader *)data;
    level.cells = (const Point *)(data + sizeof(LevelHeader));
    data = (const uint8_t *)(level.cells + level.facts.cell_count);
    for (rotor = 0; rotor < level.facts.rotor_count; rotor++) {
        const Rotor *next = (const Rotor *)data;
        level.rotors[rotor] = next;
        data = next->cells + next->size;
    }
    level.seeds = data;
    level.name = (const char *)data + level.facts.deal_count;
    level.lesson = level.name + level.facts.name_size;
    level.coach = (const uint8_t *)level.lesson + level.facts.lesson_size;
}

uint8_t level_neighbour(uint8_t rotor, uint8_t way)
{
    uint8_t pair = level.rotors[rotor]->neighbours[way >> 1];
    return way & 1 ? pair & 15 : pair >> 4;
}
