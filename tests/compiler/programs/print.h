/* Output on the bare machine, for outside tests that print. */
#include <cmoc.h>

int putchar(int character) { return *(volatile char *)0xD7FF = (char)character; }

void putstr(const char *text, size_t length) {
    while (length--) {
        putchar(*text++);
    }
}

int vprintf(const char *format, va_list arguments) {
    static char text[512];
    int length = vsprintf(text, format, arguments);
    putstr(text, length);
    return length;
}

int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return vprintf(format, arguments);
}
