"""Questions about fights that are not happening. They go through `apply` like any other."""
