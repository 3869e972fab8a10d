# Where the tools are, and what to build for.

CUDA_HOME ?= /usr/local/cuda
NVCC      := $(CUDA_HOME)/bin/nvcc
SMS       ?= 80 90

GENCODE   := $(foreach sm,$(SMS),-gencode arch=compute_$(sm),code=sm_$(sm))
NVCCFLAGS := -O2 --std c++17 $(GENCODE) -lineinfo \
             --expt-relaxed-constexpr \
             -Xcompiler -Wall,-fno-strict-aliasing
CPPFLAGS  += -I$(CUDA_HOME)/include
LDLIBS    += -L$(CUDA_HOME)/lib64 -lcudart -lm
