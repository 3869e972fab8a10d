# Added by cu2hip. Set any of these in the environment.
ROCM_PATH=${ROCM_PATH:-$(hipcc -v -E -x c /dev/null 2>&1 | sed -n 's/^Found HIP installation: \(.*\), .*/\1/p' | grep . || echo /opt/rocm)}
GPU_TARGETS=${GPU_TARGETS:-@GPUS@}
HIPCC=${HIPCC:-$(command -v "$ROCM_PATH/bin/hipcc" || echo hipcc)}
HIP_HOST_FLAGS=${HIP_HOST_FLAGS:--D__HIP_PLATFORM_AMD__ $(test "$ROCM_PATH" = /usr || echo "-isystem$ROCM_PATH/include") -Wno-unused-result}
HIP_LENIENT_FLAGS=${HIP_LENIENT_FLAGS:--Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-unused-value -Wno-error=unused-value}
HIP_FLAGS=${HIP_FLAGS:---offload-arch=$GPU_TARGETS -fPIC $HIP_HOST_FLAGS $HIP_LENIENT_FLAGS}
hip_keep_last_member() { ar p "$1" "$(ar t "$1" | tail -n 1)" >"$1.tmp" && mv "$1.tmp" "$1"; }
