/* Everything that vxcc offers for the Vectrex. A program may reuse any of these names for something of its own. */
#pragma once

#include <vectrex/bios.h>
#include <vectrex/entries.h>
#include <vectrex/types.h>
#include <vectrex/variables.h>
