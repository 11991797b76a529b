/* What a game needs: frames, input, figures, words, numbers, menus, music, chance and a save.
 *
 * Include it, and vxcc links what you use. docs/game-library.md is its manual. The bundled games
 * are built on the same code, which expects the direct page to be $D0, as Wait_Recal leaves it. */
#ifndef VECTREX_GAME_H
#define VECTREX_GAME_H

#if defined(__VXCC__) && defined(__M6809__)
#error "<vectrex/game.h> needs an int of 16 bits: build with -std=c99, and not -std=gcc6809"
#endif

#ifdef __VXCC__
#include <vectrex.h>
#include <vectrex/entries.h>
typedef void (*Drawer)(void);
/* vxcc lets the function below replace that of CMOC's library. An editor's compiler would not. */
#ifndef _CMOC_VERSION_
#define music_play game_music_play
#endif
#else
#include "cmoc/entries.h"
typedef __gcccall void (*Drawer)(void);
#endif

/* ---- Frames ---- */

#define FRAMES_PER_SECOND 50

/* Frames since power-on. */
extern uint16_t frame_count;

/* Starts each turn of a screen's loop. It gives the rest of this frame to the save chip, waits for
 * the next, then reads the controls and plays sound. */
void frame_next(void);

/* Call between two screens. The new one unfolds from the middle line and brightens. That holds
 * nothing up, so no press is lost. */
void frame_begin_transition(void);

/* ---- The first controller ---- */

enum { BUTTON_1 = 1, BUTTON_2 = 2, BUTTON_3 = 4, BUTTON_4 = 8 };
enum { STICK_UP, STICK_DOWN, STICK_LEFT, STICK_RIGHT, STICK_NONE };

extern uint8_t buttons_held;
/* Those that went down in this frame. */
extern uint8_t buttons_pressed;
/* The way that the stick was pushed in this frame. A held stick repeats. */
extern uint8_t stick_pushed;
/* One bit for each way that it leans, such as `1 << STICK_LEFT`. */
extern uint8_t stick_leaning;

/* ---- Drawing ----
 *
 * Places are in page steps from the middle of the screen, y first and upwards. The top is at 127,
 * and the sides are at 101. Everything starts from a zeroed beam, so that nothing drifts. */

/* Intensities. A console shows little below 0x30. */
enum { FAINT = 0x32, DIM = 0x3A, NORMAL = 0x68, BRIGHT = 0x7F };

/* Sets the intensity, less what a transition takes off. Each frame must set it anew. */
void draw_light(uint8_t intensity);

/* Draws an SVG, or art that has a `size`, with its origin at a point of the page. */
void draw_figure(int8_t y, int8_t x, const int8_t *figure);

/* Moves the beam to a point of the page, ready for the BIOS to draw at `scale`. */
void draw_from(int8_t y, int8_t x, uint8_t scale);

/* ---- Words and numbers ---- */

/* The BIOS ends text with a byte of its own. It misprints text of fewer than 3 characters. */
#define TEXT(literal) literal "\x80"

/* A line of the BIOS's text has this pitch, in page steps. */
enum { SMALL_TEXT = 7, PLAIN_TEXT = 9, LARGE_TEXT = 13 };

/* Centres a line with its top at y. It costs 1,400 cycles, and 250 for each character. Returns what
 * follows it. */
const char *draw_text(int8_t y, uint8_t pitch, const char *text);

/* These add to a line of text in RAM, end it, and return where to add more. */
char *text_append(char *line, const char *text);
char *text_append_number(char *line, uint16_t value);

/* From one letter of the stroke font to the next. Only these sizes have scales that draw well. */
enum { SMALL_LETTERS = 9, PLAIN_LETTERS = 14, LARGE_LETTERS = 18, HUGE_LETTERS = 27 };

/* Writes a TEXT in the stroke font, from the first letter's bottom left corner. The font has
 * capitals, digits and a colon: small letters show as capitals, and anything else as a gap. A
 * letter costs about 600 cycles. */
void draw_letters(int8_t y, int8_t x, uint8_t size, const char *text);
/* The same for a number. */
void draw_number(int8_t y, int8_t x, uint8_t size, uint16_t value);

/* ---- Menus ---- */

/* The item that the stick is on. */
extern uint8_t menu_chosen;

/* Runs frames until a button picks one of `count` items, and returns that. The stick starts on
 * `chosen`. `draw` draws the whole screen. */
uint8_t menu_run(uint8_t count, uint8_t chosen, Drawer draw);

/* ---- Music, and effects over it ----
 *
 * This player owns the sound chip, so do not also call the BIOS's Do_Sound. */

/* Read it, and change it with music_toggle. Before the first music_play it may also be set. */
extern uint8_t music_is_off;

/* Starts a `tune_X` in place of the one that is playing. Asking for the looping piece that is
 * already playing changes nothing. */
void music_play(const uint8_t *tune);
/* An effect plays on. */
void music_stop(void);
/* Off silences looping pieces, but not fanfares or effects. On starts the current piece again. */
void music_toggle(void);

/* Plays a `sound_X` in place of any other. It borrows the channel of the music's third voice, which
 * comes back with its next note. */
void sound_effect(const uint8_t *sound);
/* The same, transposed up. Its highest note must stay at or below A7. */
void sound_effect_at(const uint8_t *sound, uint8_t semitones);

/* ---- Chance, from the timing of the player's input and never from power-on RAM ---- */

/* Call when the player has just acted. */
void random_stir(void);

/* From 0 to one less than `limit`. */
uint8_t random_below(uint8_t limit);

/* ---- One record, kept in the cartridge's DS2431 chip if it has one ---- */

#define SAVE_LARGEST_RECORD 56

/* Call once, before the first frame. Returns whether the chip held a record under this name, a C
 * string; otherwise `record` stays as it is. Members added at its end since then load as zeros. If
 * the chip holds another game's record, the player is asked whether to replace it. */
uint8_t save_load(const char *name, void *record, uint8_t size);

/* Saves the record as it now is, in the time that frames have to spare. A power cut leaves either
 * the old record or the new one. */
void save_store(void);

#endif
