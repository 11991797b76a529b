#define MOST_LIVES 3

typedef struct { int across, down; } Point;
Point point;
char art_my_rocket[2];
void Wait_Here(void) {}

Piont other;                    // error: `Piont` is not a type; did you mean `Point`?
uint8_t lives;                  // error: is not a type; add `#include <stdint.h>`

int main(void) {
    int across = 0;

    Wait_here();                // warning: before it is declared; did you mean `Wait_Here`?
    Wait_Recal();               // warning: before it is declared; add `#include <vectrex.h>`
    strlen("");                 // warning: add `#include <cmoc.h>`
    acros = 1;                  // error: `acros` is not declared; did you mean `across`?
    art_rocket[0] = 1;          // error: did you mean `art_my_rocket`?
    across = MOST_LIFES;        // error: did you mean `MOST_LIVES`?
    point.dwon = 1;             // error: has no member `dwon`; did you mean `down`?
    across = Vec_Buttons;       // error: is not declared; add `#include <vectrex.h>`
    return NULL;                // error: add `#include <stddef.h>`
}
