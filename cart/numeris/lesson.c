#include "lesson.h"

#include "frame.h"
#include "input.h"
#include "pages.h"
#include "play.h"
#include "well.h"

#define FRAMES_TO_READ 110
/* A power of two. */
#define FRAMES_PER_DEMO_MOVE 32

typedef struct {
    uint8_t heights[COLUMNS];
    uint8_t value, column;
} Lesson;

/* Each has two captions: what to do, then what that shows. */
static const Lesson lessons[] = {
    {{0, 0, 2, 0, 0, 0}, 3, 2},
    {{0, 0, 0, 4, 0, 0}, 4, 3},
    {{5, 5, 2, 5, 5, 5}, 3, 2},
    {{7, 0, 0, 0, 0, 0}, 1, 0},
};

uint8_t lesson_caption, lesson_is_demo;

static const Lesson *lesson;

static void set_up(void)
{
    uint8_t column;

    /* The last lesson's frame has no time left for this. */
    frame_next();
    play_begin();
    for (column = 0; column < COLUMNS; column++)
        well.heights[column] = lesson->heights[column];
    block_begin();
    block.value = lesson->value;
    frame_begin_transition();
}

void lesson_run_all(uint8_t is_demo)
{
    lesson_is_demo = is_demo;
    lesson_caption = LESSON_ADD;

    /* There are eight captions, so the last shifts the flag out. */
    for (lesson = lessons; lesson_caption;) {
        set_up();
        if (!play_block())
            break;

        /* A block in the wrong place is dealt again. */
        if (block.column == lesson->column) {
            lesson_caption <<= 1;
            if (!play_wait(FRAMES_TO_READ))
                break;
            lesson_caption <<= 1;
            lesson++;
        }
    }
    lesson_caption = lesson_is_demo = 0;
}

uint8_t lesson_holds_block(void)
{
    return lesson_caption && block.column != lesson->column;
}

uint8_t lesson_steer(void)
{
    if (buttons_pressed || stick_leaning)
        return 0;
    if ((uint8_t)frame_count & (FRAMES_PER_DEMO_MOVE - 1))
        return 1;

    /* Every lesson's column is to the left of where blocks appear. */
    if (block.column == lesson->column)
        buttons_pressed = BUTTON_4;
    else
        stick_pushed = STICK_LEFT;
    return 1;
}
