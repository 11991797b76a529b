#include "game.h"

#include "board.h"
#include "pack.h"

Game game;

const Level *level_at(uint8_t index)
{
    return (const Level *)PACK_LEVEL(&pack, index);
}

void game_begin(uint8_t level, uint8_t options)
{
    game.score = game.moves = game.pieces_cleared = 0;
    game.best_haul = 0;
    game.level = level;
    game.options = options;
    random_stir();
    board_clear();
}

uint8_t game_add_piece(void)
{
    const Level *level = level_at(game.level);
    uint8_t piece, cell = board_random_cell(EMPTY, EMPTY);

    if (cell == NO_CELL)
        return 0;

    board_pause();
    piece = (uint8_t)(random_below(level->kinds) + 1);
    board_pause();
    if (random_below(100) < level->framed_percent)
        piece |= FRAMED;

    board[cell] = piece;
    board_mark(cell);
    return 1;
}

/* The first five pieces are worth 1 each, the sixth 2, the seventh 3, and so on. */
void game_score(uint8_t pieces)
{
    uint8_t beyond = (uint8_t)(pieces - (SHORTEST_LINE - 1));

    game.score +=
        (uint16_t)(SHORTEST_LINE - 1) + (uint16_t)((uint16_t)beyond * (uint16_t)(beyond + 1)) / 2;
    if (game.score > MOST_POINTS)
        game.score = MOST_POINTS;
    game.pieces_cleared += pieces;
    if (pieces > game.best_haul)
        game.best_haul = pieces;
}

uint16_t game_price(uint8_t ware)
{
    if (ware == WARE_SHUFFLE)
        return game.options & WITH_SHUFFLE ? SHUFFLE_PRICE : 0;
    return ware == WARE_BOMB ? level_at(game.level)->bomb_price : level_at(game.level)->joker_price;
}

uint8_t game_buy(uint8_t ware)
{
    uint16_t price = game_price(ware);

    if (!price)
        return 0;
    if (ware == WARE_SHUFFLE) {
        board_shuffle();
    } else {
        /* Only a line or a bomb removes a framed piece, so it replaces a plain one. */
        uint8_t cell = board_random_cell(1, JOKER - 1);
        if (cell == NO_CELL)
            return 0;
        board[cell] = ware == WARE_BOMB ? BOMB : JOKER;
        board_mark(cell);
    }
    game.score -= price;
    return 1;
}
