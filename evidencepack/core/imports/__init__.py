"""Reading the result files that vendors already have."""
