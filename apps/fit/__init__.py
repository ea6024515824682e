"""Five-axis ratings, and who may read claims before giving theirs."""
