"""Any file here may have `EXERCISES` for `kv.exercise`, and `TRIALS` for `kv.check`."""
