unsigned char a, b, narrow;
signed char s;
int wide;

/* CMOC ignores a bit-field's width, so it is never promoted. The flag does not cover this. */
struct { unsigned f : 3; } x;
static_assert((long)(typeof(x.f - 8))-7 == 65529, "a bit-field keeps its type");

int main(void) {
    narrow = a + b;
    wide = (int)a + b;
    wide = (unsigned char)(a + b);
    wide = (a + b) & 15;
    wide = a + b;               // warning: this gives a byte
    narrow = (a + b) / 2;       // warning: this gives a byte
    narrow = a * 2 > b;         // warning: this gives a byte
    narrow = s < a;             // warning: unsigned or narrower
    narrow = 300;               // warning: 300 does not fit
    return 0;
}
