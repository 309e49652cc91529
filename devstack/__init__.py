"""Throwaway servers from local binaries, for `make stack`, the tests and the benchmarks."""
