#ifndef BLUR_H
#define BLUR_H

// Blurs `count` samples in place with a box filter. Returns the name of the runtime's status.
const char *blur(float *samples, int count);

#endif
