"""What lies behind each candidate's score: classes, confidence, weak slices, probes and cost. See docs/analysis.md."""
