#pragma once

#include <cmoc.h>
#include <vectrex.h>
