# Added by cu2hip. Set any of these on make's command line or in the environment.
ROCM_PATH ?= $(firstword $(wildcard /opt/rocm) /usr)
GPU_TARGETS ?= @GPUS@
HIPCC ?= $(firstword $(wildcard $(ROCM_PATH)/bin/hipcc) hipcc)
HIP_HOST_FLAGS ?= -D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include -Wno-unused-result
HIP_LENIENT_FLAGS ?= -Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-unused-value
HIP_FLAGS ?= --offload-arch=$(GPU_TARGETS) -fPIC $(HIP_HOST_FLAGS) $(HIP_LENIENT_FLAGS)
hip_inputs = $(foreach input,$1,$(if $(filter %.o %.a %.so,$(input)),-x none) $(input))
