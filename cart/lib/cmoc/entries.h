/* The part of vxcc's <vectrex/entries.h> that the games use, for real CMOC. The bodies are in
 * entries.asm. */
#ifndef CMOC_ENTRIES_H
#define CMOC_ENTRIES_H

/* CMOC warns at each use of the word, and keeps every access anyway. */
#define volatile

/* CMOC's two Vectrex libraries disagree about the rest of <vectrex.h>, so neither is used. */
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef int int16_t;
typedef unsigned int uint16_t;

/* From here on, every function takes its first byte in B and its first word in X. Calls are then so
 * much shorter that ROTOR fits its cartridge. Other compilers read this file only to check it. */
#ifdef _CMOC_VERSION_
#pragma push_calling_convention __gcccall
#else
#define __gcccall
#endif

void Wait_Recal(void);
void Reset0Ref(void);
void Intensity_a(uint8_t level);
void Moveto_d(int8_t y, int8_t x);
void Dot_here(void);
void Draw_VLp(const void *figure);
void Print_Str(const char *text);
uint8_t Read_Btns(void);
void Joy_Digital(void);
void Sound_Byte(uint8_t psg_register, uint8_t value);
void New_High_Score(const char *score, char *best);

#endif
