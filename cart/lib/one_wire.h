/* The 1-Wire bus on the cartridge's PB6 pin. The bodies are in one_wire.asm, where each cycle can
 * be counted. */
#ifndef ONE_WIRE_H
#define ONE_WIRE_H

#include "bios.h"

/* Whether a chip answered. Takes 1,600 cycles. */
uint8_t one_wire_reset(void);

/* Sends a byte and returns what was on the line, so sending 0xFF reads. Takes 1,100 cycles. */
__gcccall uint8_t one_wire_exchange(uint8_t out);

#endif
