# Added by cu2hip. Set any of these on make's command line or in the environment.
HIPCC_ON_PATH := $(shell command -v hipcc 2>/dev/null)
ROCM_PATH ?= $(if $(HIPCC_ON_PATH),$(abspath $(realpath $(HIPCC_ON_PATH))/../..),/opt/rocm)
HIPCC ?= $(or $(wildcard $(ROCM_PATH)/bin/hipcc),$(HIPCC_ON_PATH),hipcc)
GPU_TARGETS ?= @GPUS@
HIP_HOST_FLAGS ?= -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -Wno-unused-result
HIP_LENIENT_FLAGS ?= -Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-unused-value -Wno-error=unused-value
HIP_FLAGS ?= --offload-arch=$(GPU_TARGETS) -fPIC $(HIP_HOST_FLAGS) $(HIP_LENIENT_FLAGS)
hip_inputs = $(foreach input,$1,$(if $(filter %.o %.a %.so,$(input)),-x none) $(input))
