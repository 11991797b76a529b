#include "records.h"

#include "board.h"
#include "game.h"
#include "high_score.h"
#include "pack.h"
#include "save.h"
#include "sound.h"

#define SAVE_TAG 'T'
#define SAVE_VERSION 1
#define SIX_BITS_OF(count) ((6 * (count) + 7) / 8)
#define PACKED_FRAMED 0x20
#define MUSIC_OFF 0x80
/* The records of more leave the chip no room for a game. */
#define MOST_LEVELS_BESIDE_A_GAME 5

typedef struct {
    Game game;
    uint8_t fingerprint, is_present;
    uint8_t cells[SIX_BITS_OF(CELLS)];
} Suspended;

/* The record has, for each level that it has room for, a score's low byte; then each one's
 * fingerprint; then six bits each for the active level plus 1 and the scores' high bits. It is
 * whole rows: the first has room for two levels, and each other for three more. That always
 * leaves the top bit of the last byte, which is MUSIC_OFF. */
static uint8_t low_scores[SAVE_LARGEST_RECORD];
static uint8_t *fingerprints, *packed, *last_byte;

static Suspended suspended;

/* Values of six bits lie end to end, lowest bits first, so some reach into a second byte. */
static uint8_t get_six(const uint8_t *bytes, uint8_t index)
{
    uint16_t bit = (uint16_t)index * 6;
    uint8_t shift = (uint8_t)bit & 7;
    uint16_t pair;

    bytes += bit >> 3;
    pair = bytes[0];
    if (shift > 2)
        pair |= (uint16_t)((uint16_t)bytes[1] << 8);
    return (uint8_t)(pair >> shift) & 0x3F;
}

static void set_six(uint8_t *bytes, uint8_t index, uint8_t value)
{
    uint16_t bit = (uint16_t)index * 6;
    uint8_t shift = (uint8_t)bit & 7;
    uint16_t change = (uint16_t)((uint16_t)(uint8_t)(get_six(bytes, index) ^ value) << shift);

    bytes += bit >> 3;
    bytes[0] ^= (uint8_t)change;
    if (shift > 2)
        bytes[1] ^= (uint8_t)(change >> 8);
}

void records_open(void)
{
    uint8_t size = SAVE_ROW, room = 2;
    uint8_t level;

    for (; room < pack.level_count; room += 3)
        size += SAVE_ROW;
    fingerprints = low_scores + room;
    packed = fingerprints + room;
    last_byte = low_scores + (uint8_t)(size - 1);

    /* The fingerprints tell levels apart, so every pack has the same save_identity. */
    save_open(low_scores, size, SAVE_TAG, SAVE_VERSION);
    save_claim();
    if (pack.level_count <= MOST_LEVELS_BESIDE_A_GAME)
        save_open_extra(&suspended, sizeof suspended);

    if (*last_byte & MUSIC_OFF)
        music_is_off = 1;

    level = suspended.game.level;
    if (level >= pack.level_count || suspended.fingerprint != level_at(level)->fingerprint)
        suspended.is_present = 0;
    high_score_offer(records_high_score(records_active_level()));
}

void records_toggle_music(void)
{
    music_toggle();
    *last_byte ^= MUSIC_OFF;
    save_request();
}

uint8_t records_active_level(void)
{
    uint8_t level = (uint8_t)(get_six(packed, 0) - 1);
    return level < pack.level_count ? level : level_at(0)->first_level;
}

void records_set_active_level(uint8_t level)
{
    set_six(packed, 0, (uint8_t)(level + 1));
    save_request();
}

uint16_t records_high_score(uint8_t level)
{
    uint16_t from_file = level_at(level)->high_score;
    uint16_t saved = (uint16_t)((uint16_t)get_six(packed, (uint8_t)(level + 1)) << 8);

    saved |= (uint16_t)low_scores[level];
    return fingerprints[level] == level_at(level)->fingerprint && saved > from_file ? saved
                                                                                    : from_file;
}

uint8_t records_close_game(void)
{
    if (suspended.is_present) {
        suspended.is_present = 0;
        save_request_extra();
    }

    if (game.options || game.score <= records_high_score(game.level))
        return 0;

    low_scores[game.level] = (uint8_t)game.score;
    fingerprints[game.level] = level_at(game.level)->fingerprint;
    set_six(packed, (uint8_t)(game.level + 1), (uint8_t)(game.score >> 8));
    save_request();
    high_score_offer(game.score);
    return 1;
}

void records_suspend_game(void)
{
    uint8_t cell, index = 0;

    suspended.game = game;
    suspended.fingerprint = level_at(game.level)->fingerprint;
    suspended.is_present = 1;

    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        uint8_t piece = board[cell];
        board_pause();
        if (piece != WALL)
            set_six(suspended.cells, index++,
                    piece & FRAMED ? (piece & KIND) | PACKED_FRAMED : piece);
    }
    save_request_extra();
}

uint8_t records_has_game(void)
{
    return suspended.is_present;
}

uint8_t records_can_keep_game(void)
{
    return pack.level_count <= MOST_LEVELS_BESIDE_A_GAME && save_has_chip();
}

void records_restore_game(void)
{
    uint8_t cell, index = 0;

    game = suspended.game;
    board_clear();
    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        board_pause();
        if (board[cell] != WALL) {
            uint8_t piece = get_six(suspended.cells, index++);
            board[cell] = piece & PACKED_FRAMED ? (piece & KIND) | FRAMED : piece;
        }
    }
}
