#include "variables.h"          // error: cannot find `variables.h`
