/* Does what a test asks of the player. */
#include "sound.h"

enum { NOTHING, PLAY, STOP, TOGGLE, EFFECT, SKIP_PLAYER };

volatile uint8_t action, semitones;
const uint8_t *volatile piece;

int main(void)
{
    for (;;) {
        uint8_t asked = action;
        action = NOTHING;

        if (asked == EFFECT)
            sound_effect_at(piece, semitones);
        if (asked == PLAY)
            music_play(piece);
        if (asked == STOP)
            music_stop();
        if (asked == TOGGLE)
            music_toggle();
        if (asked != SKIP_PLAYER)
            sound_advance();
        Wait_Recal();
    }
}
