weft_add_layer(exec
  HOST backend.cpp crew.cpp machine.cpp memory_meter.cpp readable_name.cpp recorder.cpp
       work_totals.cpp cpu/cpu_backend.cpp cpu/free_memory.cpp cpu/primitives.cpp
       cpu/temporary_file.cpp cpu/thread_pool.cpp
  CUDA cuda/cuda_backend.cu cuda/primitives.cu cuda/staging.cu)
