/* Each copy of a volatile struct reads it afresh. Each read adds one to the counter at this address,
   which the compiler is not shown. */
#include "check.h"

struct Counter {
    u8 reads;
};

static volatile struct Counter *volatile hidden = (volatile struct Counter *)0xD7FE;

static struct Counter fetch(volatile struct Counter *counter)
{
    return *counter;
}

int main(void)
{
    volatile struct Counter *counter = hidden;
    struct Counter first = *counter;
    struct Counter last;

    last = *counter;
    last = *counter;
    CHECK((u8)(last.reads - first.reads) == 2);

    fetch(counter);
    CHECK((u8)(fetch(counter).reads - last.reads) == 2);
    return 0;
}
