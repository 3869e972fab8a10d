#include <math.h>

bool is_usable(float x) { return isfinite(x); }
