/* A program here passes by returning 0 from main. A check that fails returns its line, or the line of its call. */
#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            return __LINE__;                                                                                           \
    } while (0)

typedef signed char s8;
typedef unsigned char u8;
typedef unsigned u16;
typedef unsigned long u32;
