find_package(CUDA 8.0 REQUIRED)
if(CUDA_VERSION VERSION_LESS 9.0)
  message(FATAL_ERROR "CUDA ${CUDA_VERSION} is too old")
endif()

set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-O3;-gencode arch=compute_80,code=sm_80)
list(APPEND CUDA_NVCC_FLAGS "-Xcompiler -fPIC" --ptxas-options=-v)

include_directories(${CUDA_INCLUDE_DIRS})
CUDA_ADD_LIBRARY(blur STATIC blur.cu blur.h OPTIONS -DTILE=128)
target_link_libraries(blur ${CUDA_LIBRARIES})
