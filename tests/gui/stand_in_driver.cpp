// Stands in for the NVIDIA driver's library, and only tells its version. 0 means that there is
// none.

// NOLINTNEXTLINE(readability-identifier-naming): the CUDA runtime looks for this name.
extern "C" [[gnu::visibility("default")]] int cuDriverGetVersion(int* version) {
  *version = WEFT_DRIVER_VERSION;
  return 0;
}
