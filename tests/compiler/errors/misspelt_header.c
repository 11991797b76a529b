#include <vetrex.h>             // error: cannot find `vetrex.h`; did you mean `vectrex.h`?
