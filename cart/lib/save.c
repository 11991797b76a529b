#include "save.h"

#include "one_wire.h"

enum { SKIP_ROM = 0xCC, READ_MEMORY = 0xF0, WRITE_SCRATCHPAD = 0x0F, COPY_SCRATCHPAD = 0x55 };
enum { WHOLE_ROW = 0x07, COPY_DONE = 0xAA };

#define STEPS_PER_FRAME 6
/* A copy takes up to 10 ms. Two frame boundaries are at least 20 ms apart. */
#define FRAMES_FOR_A_COPY 2
#define NO_SLOT 2

enum { NO_CHIP, IDLE, WRITING_ROW, COPYING_ROW, SURVEYING, LOADING };

typedef struct {
    uint8_t tag, version, sequence, unused[3];
    uint16_t crc;
} Trailer;

static uint8_t *record;
static uint8_t record_size, own_tag, own_version;

static uint8_t task;
static uint8_t requested;
/* The slot that holds the newest record, and its number. */
static uint8_t newest_slot, newest_sequence;
/* The slot being read or written, how far into it, and the CRC so far. */
static uint8_t slot, offset;
static uint16_t crc;
static Trailer trailer;

/* The task's message: a reset, then these bytes. `steps_done` counts both. */
static uint8_t message[4 + SAVE_ROW];
static uint8_t message_size, steps_done, frames_to_wait;

/* CRC-16/CCITT-FALSE. Run on through a slot's own CRC, it ends at 0. */
static void add_to_crc(uint8_t value)
{
    uint8_t mixed = (uint8_t)(crc >> 8) ^ value;
    mixed ^= mixed >> 4;
    crc = (uint16_t)((uint16_t)((uint8_t)crc ^ (uint8_t)(mixed << 4)) << 8) ^ (uint16_t)((uint16_t)mixed << 5) ^ mixed;
}

static void begin_slot(uint8_t index)
{
    slot = index;
    offset = 0;
    crc = 0xFFFF;
}

static void begin_task(uint8_t next_task, uint8_t command, uint8_t size)
{
    task = next_task;
    message[0] = SKIP_ROM;
    message[1] = command;
    message[2] = slot ? (uint8_t)(record_size + SAVE_ROW + offset) : offset;
    message[3] = 0;
    message_size = size;
    steps_done = 0;
}

void save_open(void *to, uint8_t size, uint8_t tag, uint8_t version)
{
    record = (uint8_t *)to;
    record_size = size;
    own_tag = tag;
    own_version = version;
    newest_slot = NO_SLOT;
    begin_slot(0);
    begin_task(SURVEYING, READ_MEMORY, 4);
}

uint8_t save_is_loading(void)
{
    return task >= SURVEYING;
}

void save_request(void)
{
    requested = 1;
}

static void judge_slot(void)
{
    if (crc || trailer.tag != own_tag)
        return;
    if (trailer.version != own_version) {
        task = NO_CHIP;
    } else if (newest_slot == NO_SLOT || (int8_t)(trailer.sequence - newest_sequence) > 0) {
        newest_slot = slot;
        newest_sequence = trailer.sequence;
    }
}

static void survey(uint8_t value)
{
    add_to_crc(value);
    ((uint8_t *)&trailer)[offset & (SAVE_ROW - 1)] = value;
    if (++offset < (uint8_t)(record_size + SAVE_ROW))
        return;
    judge_slot();
    if (task == NO_CHIP)
        return;
    if (slot == 0) {
        begin_slot(1);
    } else if (newest_slot == NO_SLOT) {
        task = IDLE;
    } else {
        begin_slot(newest_slot);
        begin_task(LOADING, READ_MEMORY, 4);
    }
}

static void write_row(void)
{
    const uint8_t *row = record + offset;
    uint8_t index;

    if (offset == record_size) {
        trailer.tag = own_tag;
        trailer.version = own_version;
        trailer.sequence = (uint8_t)(newest_sequence + 1);
        trailer.unused[0] = trailer.unused[1] = trailer.unused[2] = 0;
        row = (const uint8_t *)&trailer;
    }
    for (index = 0; index < SAVE_ROW; index++)
        message[4 + index] = row[index];
    begin_task(WRITING_ROW, WRITE_SCRATCHPAD, 4 + SAVE_ROW);
}

/* The CRC is summed as the bytes go out, which spreads its cost over the frames. */
static void send_next_byte(void)
{
    uint8_t index = (uint8_t)(steps_done - 1);
    if (task == WRITING_ROW && index >= 4) {
        if (offset == record_size && index >= 4 + 6)
            message[index] = (uint8_t)(crc >> 8);
        add_to_crc(message[index]);
    }
    one_wire_exchange(message[index]);
    if (task == COPYING_ROW && steps_done == message_size)
        frames_to_wait = FRAMES_FOR_A_COPY;
}

static void finish_row(uint8_t status)
{
    if (status != COPY_DONE) {
        /* Going on would put the next save over the only good slot. */
        task = NO_CHIP;
    } else if (offset == record_size) {
        newest_slot = slot;
        newest_sequence++;
        task = IDLE;
    } else if (requested) {
        /* The rows written so far may be out of date. */
        task = IDLE;
    } else {
        offset += SAVE_ROW;
        write_row();
    }
}

/* What a task does once its message is out. */
static void follow_message(void)
{
    if (task == WRITING_ROW) {
        begin_task(COPYING_ROW, COPY_SCRATCHPAD, 5);
        message[4] = WHOLE_ROW;
    } else if (task == COPYING_ROW) {
        finish_row(one_wire_exchange(0xFF));
    } else if (task == SURVEYING) {
        survey(one_wire_exchange(0xFF));
    } else {
        record[offset] = one_wire_exchange(0xFF);
        if (++offset == record_size)
            task = IDLE;
    }
}

static void step(void)
{
    if (task == IDLE) {
        requested = 0;
        begin_slot(newest_slot == 0);
        write_row();
    } else if (steps_done > message_size) {
        follow_message();
    } else {
        if (steps_done)
            send_next_byte();
        else if (!one_wire_reset())
            task = NO_CHIP;
        steps_done++;
    }
}

void save_work(void)
{
    uint8_t steps = STEPS_PER_FRAME;
    if (frames_to_wait)
        frames_to_wait--;
    while (task != NO_CHIP && (task != IDLE || requested) && !frames_to_wait && steps-- && one_wire_has_time())
        step();
}
