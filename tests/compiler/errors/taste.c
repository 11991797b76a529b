/* Built with -Wall, and then without it, when it must give no warning. */
#define OFF(text) 0

int cells[4];

int main(void) {
    int spare; // warning: `spare` is never used [-Wall]
    int excused __attribute__((unused));
    unsigned n = cells[0];
    cells[1]; // warning: no effect [-Wall]
    (void)cells[1];
    OFF("log");
    if (n >= 0 && n < 4) cells[n] = 1; // warning: always true
    return 1 << n + 1; // warning: the sum is made before the `<<`
}
