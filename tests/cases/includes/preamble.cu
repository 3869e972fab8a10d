/* A licence.

   It has a blank line. */

#define _GNU_SOURCE
#include "stdafx.h"

// What the file needs.
#include <stdio.h>
#include <device_launch_parameters.h> // for the editor
#include <cuda_runtime.h>
#include <cuda.h>

__global__ void lanes(int *out) { *out = warpSize; }
