/* The rules beyond the board's geometry: levels, new pieces, points and prices. */
#ifndef GAME_H
#define GAME_H

#include "bios.h"

#define NEW_PIECES 3
#define MOST_POINTS 9999
#define SHUFFLE_PRICE 20
#define SECONDS_PER_POINT_LOST 10

/* A line of twcfg.txt, as the build lays it out. */
typedef struct {
    uint8_t first_pieces, kinds, framed_percent;
    /* Changes with the parameters. What was saved with another value belongs to another level. */
    uint8_t fingerprint;
    /* 0 is not for sale. */
    uint16_t bomb_price, joker_price;
    uint16_t high_score;
    /* The same in every level: which is active at first. */
    uint8_t first_level;
    /* Text for the BIOS, which is as long as it needs to be. */
    char name[1];
} Level;

/* A game with either sets no high score. */
enum { WITH_SHUFFLE = 1, WITH_HURRY = 2 };
enum { WARE_BOMB, WARE_JOKER, WARE_SHUFFLE, WARES };

/* The save chip keeps this as it is, so its layout is fixed. */
typedef struct {
    uint16_t score;
    uint16_t moves, pieces_cleared;
    uint8_t best_haul;
    uint8_t level, options;
} Game;

extern Game game;

const Level *level_at(uint8_t index);

/* The board is left empty. */
void game_begin(uint8_t level, uint8_t options);

/* Puts a new piece on an empty cell and marks it. Returns whether there was room. */
uint8_t game_add_piece(void);

/* Scores the pieces that one move's lines take. */
void game_score(uint8_t pieces);

uint16_t game_price(uint8_t ware);
/* Pays for a ware, which the score must cover, and puts it on the board; a bomb or a joker is
 * marked. Returns whether it could. */
uint8_t game_buy(uint8_t ware);

#endif
