/* The functions of <cmoc.h> that turn numbers into text and back. */
#include <cmoc.h>

typedef unsigned char byte;

/* Its bytes, the high one first. */
typedef union {
    unsigned long whole;
    unsigned words[2];
    byte bytes[4];
} Number;

/* Divides in place, a bit at a time, and gives the remainder. Far smaller than the division of longs. */
static byte divide(Number *number, byte base)
{
    byte remainder = 0;
    for (byte *at = number->bytes; at != number->bytes + 4; at++) {
        byte bits = *at;
        if (bits | remainder) {
            for (byte left = 8; left; left--) {
                remainder <<= 1;
                if (bits & 0x80) {
                    remainder++;
                }
                bits <<= 1;
                if (remainder >= base) {
                    remainder -= base;
                    bits++;
                }
            }
            *at = bits;
        }
    }
    return remainder;
}

/* Writes the digits backwards from `end`, and gives the first. */
static char *digits(Number *number, byte base, char *end)
{
    do {
        byte digit = divide(number, base);
        *--end = (char)(digit + (digit < 10 ? '0' : 'A' - 10));
    } while (number->words[1] || number->words[0]);
    return end;
}

char *ultoa(unsigned long value, char *to, int base)
{
    char text[33];
    Number number = {value};
    text[32] = 0;
    return strcpy(to, digits(&number, (byte)base, text + 32));
}

char *ltoa(long value, char *to, int base)
{
    *to = '-';
    ultoa(labs(value), to + (value < 0), base);
    return to;
}

char *itoa(int value, char *to, int base)
{
    return base == 10 ? ltoa(value, to, base) : utoa(value, to, base);
}
char *utoa(unsigned value, char *to, int base)
{
    return ultoa(value, to, base);
}
char *itoa10(int value, char *to)
{
    return ltoa(value, to, 10);
}
char *utoa10(unsigned value, char *to)
{
    return ultoa(value, to, 10);
}
char *ltoa10(long value, char *to)
{
    return ltoa(value, to, 10);
}
char *ultoa10(unsigned long value, char *to)
{
    return ultoa(value, to, 10);
}
char *ultoa16(unsigned long value, char *to)
{
    return ultoa(value, to, 16);
}

unsigned long strtoul(const char *text, char **end, int base)
{
    const char *at = text;
    unsigned long value = 0;
    while (isspace(*at)) {
        at++;
    }
    byte is_negative = *at == '-';
    at += is_negative || *at == '+';
    if (*at == '0' && toupper(at[1]) == 'X' && (base == 0 || base == 16)) {
        base = 16;
        text = ++at;
        at++;
    } else if (base == 0) {
        base = *at == '0' ? 8 : 10;
    }
    for (; isalnum(*at); text = ++at) {
        byte digit = (byte)(isdigit(*at) ? *at - '0' : toupper(*at) - 'A' + 10);
        if (digit >= base) {
            break;
        }
        value = value * (unsigned)base + digit;
    }
    if (end) {
        *end = (char *)text;
    }
    return is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base)
{
    return strtoul(text, end, base);
}
unsigned long atoul(const char *text)
{
    return strtoul(text, NULL, 10);
}
long atol(const char *text)
{
    return strtoul(text, NULL, 10);
}
unsigned atoui(const char *text)
{
    return atoi(text);
}

int atoi(const char *text)
{
    unsigned value = 0;
    while (isspace(*text)) {
        text++;
    }
    char sign = *text;
    if (sign == '-' || sign == '+') {
        text++;
    }
    for (byte digit; (digit = (byte)(*text++ - '0')) < 10;) {
        value = value * 10 + digit;
    }
    return sign == '-' ? -value : value;
}

int vsprintf(char *to, const char *format, va_list arguments)
{
    char *out = to;
    for (char letter; (letter = *format++);) {
        if (letter != '%' || !*format) {
            *out++ = letter;
            continue;
        }
        char room[12], fill = ' ';
        char *piece = room + 11;
        unsigned width = 0;
        byte is_left = 0;
        Number number;
        *piece = 0;
        while ((letter = *format++) == '-' || (byte)(letter - '0') < 10) {
            if (letter == '-') {
                is_left = 1;
            } else if (!(width = width * 10 + (byte)(letter - '0'))) {
                fill = '0';
            }
        }
        byte is_long = letter == 'l';
        number.words[0] = 0;
        if (is_long) {
            number.words[0] = va_arg(arguments, unsigned);
            letter = *format++;
        }
        if (!letter) {
            break;
        }
        number.words[1] = letter == '%' ? '%' : va_arg(arguments, unsigned);
        if (letter == 's') {
            piece = (char *)number.words[1];
        } else if (letter == 'c' || letter == '%') {
            *--piece = number.bytes[3];
        } else if ((letter == 'd' || letter == 'i') && number.bytes[is_long ? 0 : 2] & 0x80) {
            if (is_long) {
                number.words[0] = ~number.words[0] + !number.words[1];
            }
            number.words[1] = -number.words[1];
            piece = digits(&number, 10, piece);
            *--piece = '-';
        } else if (letter == 'p') {
            /* A digit above the four keeps their zeros, and then gives its place to the dollar sign. */
            number.bytes[1] = 1;
            piece = digits(&number, 16, piece);
            *piece = '$';
        } else {
            piece = digits(&number, (letter | 0x20) == 'x' ? 16 : 10, piece);
        }
        for (const char *counted = piece; *counted++ && width;) {
            width--;
        }
        if (fill == '0' && *piece == '-') {
            *out++ = *piece++;
        }
        for (; width && !is_left; width--) {
            *out++ = fill;
        }
        while (*piece) {
            *out++ = *piece++;
        }
        for (; width; width--) {
            *out++ = ' ';
        }
    }
    *out = 0;
    return out - to;
}

int sprintf(char *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    return vsprintf(to, format, arguments);
}
