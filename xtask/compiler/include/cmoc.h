/* CMOC's standard library, as far as it applies to the Vectrex. Only the functions in use are
 * linked. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef int ssize_t;

/* vxcc's headers have a 16-bit `int` and a 32-bit `long` in every dialect. This is the `int` of the
 * program, for where nothing would convert it. */
#ifdef __int8__
typedef signed char __program_int;
#else
typedef int __program_int;
#endif

typedef struct {
    __program_int quot, rem;
} __quotient;
/* A program may have its own `div_t`, so this header does not use the name. */
typedef __quotient div_t;

#define RAND_MAX 0x7FFF

void *memcpy(void *to, const void *from, size_t count);
void *memmove(void *to, const void *from, size_t count);
void *memset(void *to, __program_int value, size_t count);
void *memset16(void *to, unsigned value, size_t words);
__program_int memcmp(const void *first, const void *second, size_t count);
int memicmp(const void *first, const void *second, size_t count);
void *memchr(const void *start, int value, size_t count);
void *memichr(const void *start, int value, size_t count);

size_t strlen(const char *text);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t count);
char *strcat(char *to, const char *from);
char *strncat(char *to, const char *from, size_t count);
int strcmp(const char *first, const char *second);
int stricmp(const char *first, const char *second);
int strncmp(const char *first, const char *second, size_t count);
char *strchr(const char *text, int character);
char *strrchr(const char *text, int character);
char *strstr(const char *text, const char *part);
size_t strspn(const char *text, const char *accepted);
size_t strcspn(const char *text, const char *rejected);
char *strpbrk(const char *text, const char *wanted);
char *strtok(char *text, const char *separators);
char *strlwr(char *text);
char *strupr(char *text);

int isspace(int character);
int isalpha(int character);
int isalnum(int character);
int isdigit(int character);
int isxdigit(int character);
int isprint(int character);
int tolower(int character);
int toupper(int character);

int atoi(const char *text);
unsigned atoui(const char *text);
long atol(const char *text);
unsigned long atoul(const char *text);
long strtol(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
char *itoa(int value, char *to, int base);
char *utoa(unsigned value, char *to, int base);
char *ltoa(long value, char *to, int base);
char *ultoa(unsigned long value, char *to, int base);
char *itoa10(int value, char *to);
char *utoa10(unsigned value, char *to);
char *ltoa10(long value, char *to);
char *ultoa10(unsigned long value, char *to);
char *ultoa16(unsigned long value, char *to);

/* %c %s %d %i %u %o %x %X %p and %%, with ISO C's flags, width and precision, and the sizes hh, h,
   l, z and t. Hexadecimal is in capitals, which are all that the BIOS can print. Any other
   directive is printed as it is. */
int sprintf(char *to, const char *format, ...);
int vsprintf(char *to, const char *format, va_list arguments);
/* These write at most `size` bytes, the closing zero included, and give the length of the whole. */
int snprintf(char *to, size_t size, const char *format, ...);
int vsnprintf(char *to, size_t size, const char *format, va_list arguments);

int abs(int value);
long labs(long value);
__quotient div(__program_int dividend, __program_int divisor);
int rand(void);
void srand(unsigned seed);
unsigned char sqrt16(unsigned value);
unsigned sqrt32(unsigned long value);
void divmod8(unsigned char dividend, unsigned char divisor, unsigned char *quotient,
             unsigned char *remainder);
void divmod16(unsigned dividend, unsigned divisor, unsigned *quotient, unsigned *remainder);
/* These give the low word of the product, and store the rest. */
unsigned mulwb(unsigned char *high, unsigned word_factor, unsigned char byte_factor);
unsigned mulww(unsigned *high, unsigned first, unsigned second);
/* These divide two words, the high one first, in place. */
void divdwb(unsigned dividend[2], unsigned char divisor);
void divdww(unsigned dividend[2], unsigned divisor);

void qsort(void *items, size_t count, size_t size,
           __program_int (*compare)(const void *, const void *));
void *bsearch(const void *key, const void *items, size_t count, size_t size,
              __program_int (*compare)(const void *, const void *));
#ifndef __int8__
/* Takes memory from between the variables and the stack. Gives (void *)-1 if less than 128 bytes
 * would be left. With -std=gcc6809, arrays of variable length have that memory. */
void *sbrk(size_t bytes);
#endif
/* Stops for ever, as returning from main does. */
_Noreturn void exit(int status);
