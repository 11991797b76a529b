/* C99 6.7.8, paragraph 19. The host's compiler must pass these checks too. */
#include "check.h"

struct Point { char x, y; };
struct Line { struct Point from, to; };
struct Flags { unsigned a : 3, b : 3; };
union Either { char bytes[2]; struct Point point; };

#define OBJECTS                                                                  \
    OBJECT struct Point braces[1] = {[0] = {1, 2}, [0] = {3}};                   \
    OBJECT struct Point member[1] = {[0] = {1, 2}, [0].x = 3};                   \
    OBJECT struct Line inner = {{1, 2}, {3, 4}, .from = {.y = 5}};               \
    OBJECT char strings[2][5] = {"LONG", "NEXT", [0] = "A"};                     \
    OBJECT char letter[1][5] = {"LONG", [0][1] = 'U'};                           \
    OBJECT struct Flags bits[1] = {[0] = {5, 6}, [0] = {.b = 1}};                \
    OBJECT union Either other = {.bytes = {1, 2}, .point.y = 7};                 \
    OBJECT union Either same = {.point.x = 1, .point.y = 7};

#define CHECKS                                                                   \
    CHECK(braces[0].x == 3 && braces[0].y == 0);                                 \
    CHECK(member[0].x == 3 && member[0].y == 2);                                 \
    CHECK(inner.from.x == 0 && inner.from.y == 5 && inner.to.x == 3);            \
    CHECK(strings[0][0] == 'A' && !strings[0][2] && !strings[0][3]);             \
    CHECK(strings[1][0] == 'N');                                                 \
    CHECK(letter[0][1] == 'U' && letter[0][3] == 'G');                           \
    CHECK(bits[0].a == 0 && bits[0].b == 1);                                     \
    CHECK(other.point.x == 0 && other.point.y == 7);                             \
    CHECK(same.point.x == 1 && same.point.y == 7);

#define OBJECT static
OBJECTS
#undef OBJECT

static int globals(void) {
    CHECKS
    return 0;
}

static int locals(void) {
#define OBJECT auto
    OBJECTS
    struct Point given = {8, 9};
    struct Point copies[1] = {[0] = given, [0] = {1}};
    CHECKS
    CHECK(copies[0].x == 1 && copies[0].y == 0);
    return 0;
}

int main(void) {
    CHECK(globals() == 0);
    return locals();
}
