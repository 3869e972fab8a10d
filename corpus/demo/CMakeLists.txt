cmake_minimum_required(VERSION 3.18)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 80 90)
endif()
project(stats LANGUAGES C CXX CUDA)

find_package(CUDAToolkit 11.0 REQUIRED)

file(GLOB KERNELS CONFIGURE_DEPENDS src/*.cu)
add_library(stats STATIC ${KERNELS})
target_include_directories(stats PUBLIC include)
target_compile_features(stats PUBLIC cxx_std_17 cuda_std_17)
target_compile_options(stats PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math -lineinfo -Xcompiler=-Wall>)
target_link_libraries(stats PUBLIC CUDA::cudart)

add_executable(stats-demo src/main.cpp src/device.c)
target_link_libraries(stats-demo PRIVATE stats)
