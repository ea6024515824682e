"""Gates, points, the recommendation and its stability. docs/decision.md gives the rules."""
