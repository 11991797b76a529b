/* Everything that vxcc offers for the Vectrex. A program may declare any name but a macro's again,
 * as its own. */
#pragma once

#include <vectrex/bios.h>
#include <vectrex/entries.h>
#include <vectrex/types.h>
#include <vectrex/variables.h>
