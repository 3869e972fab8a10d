// The width of a warp in ported code, for the device and for the host. Valid C.
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_WARP_SIZE_H
#define CU2HIP_WARP_SIZE_H

// A wavefront of 64 lanes runs as two warps of 32, so CUDA's masks and constants stay true.
#define CU2HIP_WARP_SIZE 32

#endif
