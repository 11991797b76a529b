#include "records.h"

#include "high_score.h"
#include "level.h"
#include "save.h"
#include "sound.h"

#define TAG 'R'
#define PACK_TAG 'r'
/* Version 1 differs only in having no music's switch, so it is read as it is. */
#define VERSION 2
/* In the high score, which never reaches it. */
#define MUSIC_IS_OFF 0x8000u

typedef struct {
    uint16_t high_score;
    uint8_t best_turns[SAVE_LARGEST_RECORD - 2];
} Records;

uint8_t records_score_is_new;

static Records records;

void records_open(void)
{
    save_identity = pack.identity;
    save_open(&records, sizeof records, pack.identity ? PACK_TAG : TAG, VERSION);
    save_claim();
    high_score_offer(records.high_score & ~MUSIC_IS_OFF);
    if (records.high_score & MUSIC_IS_OFF)
        music_toggle();
}

void records_offer_score(uint16_t score)
{
    high_score_offer(score);

    /* With the same switch in both, they compare as scores. */
    score |= records.high_score & MUSIC_IS_OFF;
    records_score_is_new = score > records.high_score;
    if (!records_score_is_new)
        return;
    records.high_score = score;
    save_request();
}

void records_offer_turns(uint8_t level_index, uint8_t turns)
{
    uint8_t *best = &records.best_turns[level_index];
    if (*best && *best <= turns)
        return;
    *best = turns;
    save_request();
}

void records_toggle_music(void)
{
    music_toggle();
    records.high_score ^= MUSIC_IS_OFF;
    save_request();
}

uint8_t records_best_turns(uint8_t level_index)
{
    return records.best_turns[level_index];
}

uint8_t records_grade(uint8_t level_index, uint8_t turns)
{
    uint8_t goal;

    if (!turns)
        return 0;
    goal = ((const LevelHeader *)PACK_LEVEL(&pack, level_index))->three_star_turns;
    if (turns <= goal)
        return 3;
    return turns <= TWO_STAR_TURNS(goal) ? 2 : 1;
}

uint8_t records_stars(uint8_t level_index)
{
    return records_grade(level_index, records.best_turns[level_index]);
}

uint8_t records_all_stars(void)
{
    uint8_t index, stars = 0;
    for (index = 0; index < pack.level_count; index++)
        stars += records_stars(index);
    return stars;
}
