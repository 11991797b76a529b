#include <vectrex.h>
#pragma vx_title "Hello"                // warning: font lacks

struct Ship { char path[2]; } ships[2];
const char greeting[] = "HI";
int row[4], grid[2][3], n;

int sign(int value) {
    if (value) return 1;
}                                       // warning: without returning `int`

int unset(void) {
    int never, sum, late, *nowhere;
    while (n) {
        if (n == 1) n += never;         // warning: `never` is read before it is set
        if (n == 2) n -= never;
        sum += n;                       // warning: `sum` is read before it is set
    }
    n = late;                           // warning: `late` is read before it is set
    late = 1;
    *nowhere = late;                    // warning: `nowhere` is read before it is set
    return sum;
}

int main(void) {
    row[4] = 1;                         // warning: whose length is 4
    n = row[-1];                        // warning: whose length is 4
    grid[2][n]++;                       // warning: whose length is 2
    n = grid[n][3];                     // warning: whose length is 3
    n = ships[2].path[0];               // warning: whose length is 2
    if (n = 3) n++;                     // warning: this condition assigns
    while ((n) = row[0]) n++;           // warning: this condition assigns
    for (; n = row[1];) n++;            // warning: this condition assigns
    Print_Str_d(0, 0, "HI");            // warning: `Print_Str_d` will print past the end
    print_str(0, 0, greeting);          // warning: `print_str` will print past the end
    Print_Str_yx("\xF0\xF0HI");         // warning: `Print_Str_yx` will print past the end
}
