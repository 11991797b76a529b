/* The types that CMOC's Vectrex libraries define. */
#pragma once

typedef signed char int8_t, sbyte;
typedef unsigned char uint8_t, byte, BOOL;
typedef int int16_t, sword;
typedef unsigned uint16_t, word;
typedef long int32_t, sdword;
typedef unsigned long uint32_t, dword;

enum { FALSE, TRUE };
