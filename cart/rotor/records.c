#include "records.h"

#include "high_score.h"
#include "level_table.h"
#include "save.h"

/* A designer's own levels must not take the records of the bundled ones. */
#ifdef TRIAL_LEVELS
#define TAG 'r'
#else
#define TAG 'R'
#endif
#define VERSION 1

typedef struct {
    uint16_t high_score;
    uint8_t best_turns[SAVE_LARGEST_RECORD - 2];
} Records;

static Records records;

void records_open(void)
{
    save_open(&records, sizeof records, TAG, VERSION);
    high_score_offer(records.high_score);
}

uint8_t records_offer_score(uint16_t score)
{
    high_score_offer(score);
    if (score <= records.high_score)
        return 0;
    records.high_score = score;
    save_request();
    return 1;
}

void records_offer_turns(uint8_t level_index, uint16_t turns)
{
    uint8_t *best = &records.best_turns[level_index];
    if (turns > 255 || (*best && *best <= (uint8_t)turns))
        return;
    *best = (uint8_t)turns;
    save_request();
}

uint8_t records_best_turns(uint8_t level_index)
{
    return records.best_turns[level_index];
}
