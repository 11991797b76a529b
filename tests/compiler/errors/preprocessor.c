#define PAIR(a, b) a b
#define SIZE 1
#define SIZE 2                  // warning: defined again
int PAIR(x);                    // error: takes 2 arguments, but has 1
