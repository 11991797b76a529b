#include "save.h"

#include "one_wire.h"
#include "save_notices.h"
#include "timer.h"

enum { SKIP_ROM = 0xCC, READ_MEMORY = 0xF0, WRITE_SCRATCHPAD = 0x0F, COPY_SCRATCHPAD = 0x55 };
enum { WHOLE_ROW = 0x07, COPY_DONE = 0xAA };
enum { RECORD_REQUESTED = 1, EXTRA_REQUESTED = 2 };
enum { NO_CHIP, FAILED, IDLE, WRITING_ROW, COPYING_ROW, READING_BACK };

/* Skip ROM, the command, and an address of two bytes. */
#define HEADING 4
/* The longest call on the bus, and the work here around it. */
#define CYCLES_PER_STEP 2560
#define STEPS_PER_FRAME 6
/* Real CMOC's busy screens are late anyway, and would never have time for a step. */
#ifdef __VXCC__
#define STEPS_IN_ANY_FRAME 0
#else
#define STEPS_IN_ANY_FRAME 2
#endif
/* A copy takes up to 10 ms, and two frames' ends are at least 20 ms apart. */
#define FRAMES_FOR_A_COPY 2
#define CRC_START 0xFFFF
#define EXTRA_SLOT 2
#define NO_SLOT 3
/* RECORD_REQUESTED for slots 0 and 1, and EXTRA_REQUESTED for EXTRA_SLOT. */
#define REQUEST_FOR(slot) ((uint8_t)(((slot) >> 1) + 1))

/* The bytes of a slot's last row. */
enum { TAG, VERSION, SEQUENCE, IDENTITY, CRC = 6 };

uint16_t save_identity;

static uint8_t *record, *extra;
static uint8_t record_size, extra_size;
/* For the next save. */
static uint8_t last_row[SAVE_ROW];
static uint8_t newest_slot, newest_version;
/* Not 0 if the slots hold anything but the zeros or ones of a new chip. */
static uint8_t marks_of_use;

static uint8_t task, requests;
/* The slot being read or written, its bytes in RAM, the row's place in it, and the CRC so far. */
static uint8_t slot, size, offset;
static uint8_t *bytes;
static uint16_t crc;

/* A reset goes before the message. `steps_done` counts both. */
static uint8_t message[HEADING + SAVE_ROW];
static uint8_t message_size, steps_done, frames_to_wait;

/* CRC-16/CCITT-FALSE. Run on through a slot's own CRC, it ends at 0. */
static void add_to_crc(uint8_t value)
{
    uint8_t mixed = (uint8_t)(crc >> 8) ^ value;
    mixed ^= mixed >> 4;
    crc = (uint16_t)((uint16_t)((uint8_t)crc ^ (uint8_t)(mixed << 4)) << 8) ^
          (uint16_t)((uint16_t)mixed << 5) ^ mixed;
}

static void begin_slot(uint8_t index)
{
    slot = index;
    if (index == EXTRA_SLOT) {
        bytes = extra;
        size = extra_size;
    } else {
        bytes = record;
        size = record_size;
    }
    offset = 0;
    crc = CRC_START;
}

static void begin_message(uint8_t command, uint8_t length)
{
    message[0] = SKIP_ROM;
    message[1] = command;
    message[2] = (uint8_t)((uint8_t)(slot * (uint8_t)(record_size + SAVE_ROW)) + offset);
    message[3] = 0;
    message_size = length;
    steps_done = 0;
}

/* Loading comes before the first picture, so it may fill whole frames. */
static uint8_t exchange_in_time(uint8_t value)
{
    if (!FRAME_HAS_TIME(CYCLES_PER_STEP))
        Wait_Recal();
    return one_wire_exchange(value);
}

/* Returns whether a chip answered. The slot's bytes follow. */
static uint8_t begin_reading(uint8_t index)
{
    uint8_t place;
    begin_slot(index);
    begin_message(READ_MEMORY, HEADING);
    Wait_Recal();
    if (!one_wire_reset())
        return 0;
    for (place = 0; place < HEADING; place++)
        one_wire_exchange(message[place]);
    return 1;
}

/* Reads the slot to its last row. Returns whether it is whole, and this game's. */
static uint8_t is_sound(uint8_t *row)
{
    for (; offset < (uint8_t)(size + SAVE_ROW); offset++) {
        uint8_t value = exchange_in_time(0xFF);
        row[offset & (SAVE_ROW - 1)] = value;

        /* This adds nothing for $00 or $FF. */
        marks_of_use |= (uint8_t)(value + 1) & 0xFE;
        add_to_crc(value);
    }
    return !crc && row[TAG] == last_row[TAG] && *(uint16_t *)(row + IDENTITY) == save_identity;
}

/* Returns whether a chip answered. */
static uint8_t load(uint8_t index)
{
    if (!begin_reading(index))
        return 0;
    for (; offset < size; offset++)
        bytes[offset] = exchange_in_time(0xFF);
    return 1;
}

/* Notes the slot if it holds the newest record so far. Returns whether the chip can be used. */
static uint8_t survey(uint8_t index)
{
    uint8_t row[SAVE_ROW];

    if (!begin_reading(index))
        return 0;
    if (!is_sound(row))
        return 1;

    /* Sequence numbers wrap, so it is their difference that tells which is later. */
    if (newest_slot == NO_SLOT || (int8_t)(row[SEQUENCE] - last_row[SEQUENCE]) >= 0) {
        newest_slot = index;
        newest_version = row[VERSION];
        last_row[SEQUENCE] = (uint8_t)(row[SEQUENCE] + 1);
    }
    return row[VERSION] <= last_row[VERSION];
}

uint8_t save_open(void *to, uint8_t length, uint8_t tag, uint8_t version)
{
    uint8_t has_smaller_record = newest_version;

    record = (uint8_t *)to;
    record_size = length;
    last_row[TAG] = tag;
    last_row[VERSION] = version;
    *(uint16_t *)(last_row + IDENTITY) = save_identity;

    newest_slot = NO_SLOT;
    newest_version = 0;
    task = NO_CHIP;
    if (survey(0) && survey(1) && (newest_slot == NO_SLOT || load(newest_slot)))
        task = IDLE;

    /* The older record lies within slot 0, so the first save must go to slot 1. */
    if (newest_slot == NO_SLOT && has_smaller_record)
        newest_slot = 0;

    /* Loading may have used up its last frame, and the game has its own setting up to do. */
    Wait_Recal();
    return task == IDLE ? newest_version : (uint8_t)0;
}

void save_claim(void)
{
    if (task != IDLE || newest_slot != NO_SLOT || !marks_of_use)
        return;
    if (save_notice_ask())
        save_request();
    else
        task = NO_CHIP;
    Wait_Recal();
}

void save_open_extra(void *to, uint8_t length)
{
    uint8_t row[SAVE_ROW];

    extra = (uint8_t *)to;
    extra_size = length;
    if (task == IDLE && begin_reading(EXTRA_SLOT) && is_sound(row) &&
        row[VERSION] == last_row[VERSION])
        load(EXTRA_SLOT);
    Wait_Recal();
}

void save_request(void)
{
    requests |= RECORD_REQUESTED;
}

void save_request_extra(void)
{
    if (extra)
        requests |= EXTRA_REQUESTED;
}

uint8_t save_has_chip(void)
{
    return task != NO_CHIP;
}

uint8_t save_is_busy(void)
{
    return task != NO_CHIP && (task != IDLE || requests);
}

static void begin_row(void)
{
    const uint8_t *row = offset == size ? last_row : bytes + offset;
    uint8_t place;
    for (place = 0; place < SAVE_ROW; place++)
        message[(uint8_t)(HEADING + place)] = row[place];
    begin_message(WRITE_SCRATCHPAD, HEADING + SAVE_ROW);
    task = WRITING_ROW;
}

/* The CRC is summed as the bytes go out, which spreads its cost over the frames. */
static void send_byte(uint8_t place)
{
    if (task == WRITING_ROW && place >= HEADING) {
        if (offset == size && (place == HEADING + CRC || place == HEADING + CRC + 1))
            message[place] = (uint8_t)(crc >> 8);
        add_to_crc(message[place]);
    }
    one_wire_exchange(message[place]);
    if (task == COPYING_ROW && place == HEADING)
        frames_to_wait = FRAMES_FOR_A_COPY;
}

static void finish_row(void)
{
    task = IDLE;
    if (one_wire_exchange(0xFF) != COPY_DONE) {
        task = FAILED;
    } else if (offset == size) {
        begin_slot(slot);
        begin_message(READ_MEMORY, HEADING);
        task = READING_BACK;
    } else if (!(requests & REQUEST_FOR(slot))) {
        /* After a new request the rows written so far may be out of date, so that starts again
         * instead. */
        offset += SAVE_ROW;
        begin_row();
    }
}

/* Only a slot that reads back right becomes the newest, and so frees the other. */
static void read_back_byte(void)
{
    uint8_t value = one_wire_exchange(0xFF);

    add_to_crc(value);
    if (++offset != (uint8_t)(size + SAVE_ROW))
        return;

    /* A chip that took nothing still holds a sound record, but with another CRC. */
    if (crc || value != message[HEADING + CRC + 1]) {
        task = FAILED;
        return;
    }
    task = IDLE;
    if (slot != EXTRA_SLOT) {
        newest_slot = slot;
        last_row[SEQUENCE]++;
    }
}

static void step(void)
{
    if (task == IDLE) {
        /* The record comes before the extra, and goes to the slot that is not the newest. */
        begin_slot(requests & RECORD_REQUESTED ? newest_slot == 0 : EXTRA_SLOT);
        requests ^= REQUEST_FOR(slot);
        begin_row();
    } else if (steps_done <= message_size) {
        if (steps_done)
            send_byte((uint8_t)(steps_done - 1));
        else if (!one_wire_reset())
            task = FAILED;
        steps_done++;
    } else if (task == WRITING_ROW) {
        begin_message(COPY_SCRATCHPAD, HEADING + 1);
        message[HEADING] = WHOLE_ROW;
        task = COPYING_ROW;
    } else if (task == COPYING_ROW) {
        finish_row();
    } else {
        read_back_byte();
    }
}

void save_work(void)
{
    uint8_t steps = STEPS_PER_FRAME;

    if (task <= IDLE && !requests)
        return;
    if (frames_to_wait)
        frames_to_wait--;
    while (task >= IDLE && (task != IDLE || requests) && !frames_to_wait && steps-- &&
           ((STEPS_IN_ANY_FRAME && steps >= STEPS_PER_FRAME - STEPS_IN_ANY_FRAME) ||
            FRAME_HAS_TIME(CYCLES_PER_STEP)))
        step();

    /* Nothing more is saved, so that the older record stays as it is. */
    if (task == FAILED) {
        task = NO_CHIP;
        save_notice_failure();
    }
}
