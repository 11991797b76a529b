/* What Csmith's programs need, in place of its own header, whose shifts suppose a 32-bit int. */
#ifndef CSMITH_PRELUDE
#define CSMITH_PRELUDE
#include <stdint.h>

/* A program prints each of its variables, so that a difference shows where it is. */
#define transparent_crc(value, name, is_verbose) emit_long(value)
#define printf(...) 0
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(checksum, is_verbose)

/* Signed arithmetic wraps in both compilers, which leaves division and shifts to be made safe. Csmith names an
   operation and a type, as in safe_add_func_int8_t_s_s; csmith.rs turns that into SAFE_add(int8_t, ...). */
#define SAFE_unary_minus(T, a) ((T) - (T)(a))
#define SAFE_add(T, a, b) ((T)((T)(a) + (T)(b)))
#define SAFE_sub(T, a, b) ((T)((T)(a) - (T)(b)))
#define SAFE_mul(T, a, b) ((T)((T)(a) * (T)(b)))
#define SAFE_div(T, a, b) ((T)((T)(a) / divisor_##T(b)))
#define SAFE_mod(T, a, b) ((T)((T)(a) % divisor_##T(b)))
#define SAFE_lshift(T, a, b) ((T)((T)(a) << ((b) & (8 * sizeof(T) - 1))))
#define SAFE_rshift(T, a, b) ((T)((T)(a) >> ((b) & (8 * sizeof(T) - 1))))

/* The least number cannot be divided by -1. */
#define DEFINE_DIVISOR(T)                                                                                              \
    static inline T divisor_##T(T value) { return value == 0 || value == (T)-1 ? 3 : value; }

DEFINE_DIVISOR(int8_t)
DEFINE_DIVISOR(uint8_t)
DEFINE_DIVISOR(int16_t)
DEFINE_DIVISOR(uint16_t)
DEFINE_DIVISOR(int32_t)
DEFINE_DIVISOR(uint32_t)
#endif
