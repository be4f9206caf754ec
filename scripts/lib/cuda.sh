# shellcheck shell=bash
# Finds or fetches a CUDA 13 toolkit, and picks the architectures to build for.

toolkit=${root:?}/.toolkit
toolkit_packages=(cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-cccl)
nvcc_places=("${CUDACXX:-}" "${CUDA_PATH:-}/bin/nvcc" "$(command -v nvcc || true)"
  /usr/local/cuda{,-13*}/bin/nvcc "$toolkit/bin/nvcc")

is_at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }

# Prints the oldest CUDA whose headers agree with this system's C library. The oldest suits the most
# drivers: a newer toolkit's machine code runs on any driver from 580 on, but its PTX does not.
oldest_toolkit() {
  local glibc
  glibc=$(getconf GNU_LIBC_VERSION 2> /dev/null || true)
  if is_at_least "${glibc#glibc }" 2.42; then echo 13.2; else echo 13.0; fi
}

# Prints the path of an nvcc that is new enough, or fails.
find_nvcc() {
  local nvcc
  for nvcc in "${nvcc_places[@]}"; do
    if [[ -x $nvcc && $("$nvcc" --version 2> /dev/null) =~ release\ ([0-9.]+) ]] &&
      is_at_least "${BASH_REMATCH[1]}" "$(oldest_toolkit)"; then
      echo "$nvcc"
      return
    fi
  done
  return 1
}

# Prints one line for each GPU, or nothing if no driver answers.
query_gpus() {
  local answer
  if answer=$(nvidia-smi --query-gpu="$1" --format=csv,noheader 2> /dev/null); then
    grep -E '^[0-9]+\.' <<< "$answer" || true
  fi
}

# Prints the architectures, such as 86, of the GPUs that CUDA 13 supports.
gpu_architectures() { query_gpus compute_cap | tr -d . | sort -nu | awk '$1 >= 75'; }

fetch_toolkit() {
  local installer version
  version=$(oldest_toolkit)
  for installer in micromamba mamba conda; do
    has "$installer" || continue
    say "fetching the CUDA $version toolkit from conda-forge into $toolkit"
    rm -rf "$toolkit"
    "$installer" create --yes --quiet --prefix "$toolkit" --override-channels \
      --channel conda-forge "cuda-version=$version" "${toolkit_packages[@]}" >&2 && return
  done
  return 1
}

explain_missing_toolkit() {
  local version
  version=$(oldest_toolkit)
  die "the GPU back end needs a toolkit of CUDA $version or later here, and none was found." \
    "Do one of these and try again:" \
    "  - install micromamba, mamba or conda, and this script fetches the toolkit into .toolkit/" \
    "  - install the package cuda-toolkit-${version/./-} from NVIDIA's repository for your system" \
    "  - set CUDACXX to the nvcc of such a toolkit" \
    "  - set WEFT_CUDA=OFF to build for the processor only"
}

# Succeeds if Weft could run on a GPU here. If there is one that it cannot use, says why.
has_usable_gpu() {
  local driver
  driver=$(query_gpus driver_version | sed -n '1s/\..*//p')
  if [[ -z $driver ]]; then
    [[ ! -e /proc/driver/nvidia ]] || say "an NVIDIA driver is loaded, but nvidia-smi shows no GPU."
  elif ((driver < 580)); then
    say "CUDA 13 needs NVIDIA driver 580 or later, and this is $driver." \
      "Until it is updated, Weft will use the processor."
  elif [[ -z $(gpu_architectures) ]]; then
    say "CUDA 13 needs a GPU of compute capability 7.5 or later, so Weft will use the processor."
  else
    return 0
  fi
  return 1
}

# Sets cuda_options to CMake's arguments for this machine.
choose_cuda_options() {
  local nvcc architectures needed=${WEFT_CUDA:-}
  cuda_options=(-DWEFT_CUDA=OFF)
  if [[ $needed == OFF ]]; then
    say "WEFT_CUDA=OFF: building for the processor only."
    return
  fi
  if has_usable_gpu; then needed=ON; fi
  if ! nvcc=$(find_nvcc); then
    if [[ $needed != ON ]]; then
      say "no usable NVIDIA GPU and no CUDA toolkit: building for the processor only."
      return
    fi
    fetch_toolkit || explain_missing_toolkit
    nvcc=$(find_nvcc) || explain_missing_toolkit
  fi
  # A bare number stands for machine code and PTX, which any later GPU can run.
  architectures=$(gpu_architectures | paste -sd ';')
  cuda_options=(-DWEFT_CUDA=ON "-DCMAKE_CUDA_ARCHITECTURES=${CUDAARCHS:-${architectures:-75}}")
  say "building with $nvcc (${cuda_options[1]#-DCMAKE_})"
  export CUDACXX=$nvcc
  # CMake would keep the compiler that the build directory started with.
  if grep -s '^CMAKE_CUDA_COMPILER:' "$root/build/CMakeCache.txt" | grep -qvF "=$nvcc"; then
    cuda_options+=(--fresh)
  fi
}
